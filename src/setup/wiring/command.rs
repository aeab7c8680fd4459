//! The commands that hosts run. Codex withdraws its trust from a hook whose command changes, so change them rarely.

use cora_hosts::Host;

use super::messages as text;

/// Ends every hook command, so that CORA's can be told from the user's.
pub const HOOK_MARK: &str = "# cora hook";
/// Is in every command that starts the MCP server.
pub const SERVER_MARK: &str = "@vispero/cora/cli";

/// Which `cora` a command runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The project's own, which it is known to depend on.
    Project,
    /// The project's own, from settings that also apply to projects with none.
    AnyProject,
    /// The project's own, else the one on PATH.
    Path,
}

/// The hook's `command`.
pub fn hook(host: Host, reach: Reach) -> String {
    let posix = posix(host, reach);
    match host {
        // Gemini CLI has one command for bash and PowerShell. Each of them reads the other's part as a comment.
        Host::Gemini => format!("echo `# <#` >/dev/null; {posix}; exit 0 #> >$null; {}", powershell(host, reach)),
        Host::Claude | Host::Codex => format!("{posix} {HOOK_MARK}"),
    }
}

/// Runs the package's script with Node, since npm's shims need `cmd.exe` or a lenient execution policy.
/// It has no double quotes, which Windows PowerShell loses from its arguments.
pub fn powershell(host: Host, reach: Reach) -> String {
    let hook = format!("hook --agent {}", host.name());
    let on_path = format!(
        "$cora = Get-Command cora -CommandType Application -ErrorAction Ignore | Select-Object -First 1; \
         if ($cora) {{ & $cora {hook} }}; "
    );
    format!(
        "for ($dir = Get-Item -Force -LiteralPath .; $dir; $dir = $dir.Parent) {{ \
         $cora = Join-Path $dir.FullName 'node_modules/@vispero/cora/pkg/bin.cjs'; \
         if (Test-Path -LiteralPath $cora) {{ \
         try {{ node $cora {hook} }} catch {{ ConvertTo-Json -Compress @{{ systemMessage = '{}' }} }}; exit 0 }}; \
         if (Test-Path -LiteralPath (Join-Path $dir.FullName '.git')) {{ break }} }}; {}exit 0 {HOOK_MARK}",
        text::CANNOT_START,
        if reach == Reach::Path { &on_path } else { "" },
    )
}

/// Only built-in commands run before `cora`. A release too old to know `hook` fails, and its output is dropped.
/// An exit code from 126 up means that Node is missing or was killed, which must not pass in silence.
fn posix(host: Host, reach: Reach) -> String {
    let (start, at_root) = match host {
        // `claude --worktree` starts in `.claude/worktrees/NAME`, which has the main checkout's packages above it.
        Host::Claude => {
            ("${CLAUDE_PROJECT_DIR:-.}", r#"[ -e "$dir/.git" ] && [ ! "$dir/../.." -ef "$dir/../../../.claude" ]"#)
        }
        Host::Codex | Host::Gemini => (".", r#"[ -e "$dir/.git" ]"#),
    };
    let not_found =
        if reach == Reach::Path { "cora=cora; command -v cora >/dev/null && break; exit 0" } else { "exit 0" };
    format!(
        "dir={start}; until cora=$dir/node_modules/.bin/cora; [ -x \"$cora\" ]; do \
         if {at_root} || [ ! -d \"$dir\" ] || [ \"$dir\" -ef \"$dir/..\" ]; then {not_found}; fi; dir=$dir/..; done; \
         answer=$(\"$cora\" hook --agent {} 2>/dev/null) && printf %s \"$answer\" || [ $? -lt 126 ] || \
         echo '{{\"systemMessage\":\"{}\"}}'",
        host.name(),
        text::CANNOT_START,
    )
}

/// The arguments of `node` that start the MCP server. Node finds the package from any subfolder, with no shell.
pub fn server_arguments(reach: Reach) -> Vec<String> {
    let otherwise = |fallback| {
        format!("let cli; try {{ cli = require.resolve('{SERVER_MARK}') }} catch {{}} cli ? require(cli) : {fallback}")
    };
    let script = match reach {
        Reach::Project => format!("require('{SERVER_MARK}')"),
        Reach::AnyProject => otherwise(SERVER_WITHOUT_TOOLS),
        Reach::Path => otherwise(SERVER_ON_PATH),
    };
    ["-e", &script, "cora", "mcp"].map(String::from).into()
}

const SERVER_ON_PATH: &str = "require('child_process').spawnSync('cora mcp', { stdio: 'inherit', shell: true })";

/// A server that exits would be reported as broken in every project that does not use CORA.
const SERVER_WITHOUT_TOOLS: &str = "require('readline').createInterface({ input: process.stdin }).on('line', (line) => { \
    const { id, method, params } = JSON.parse(line); \
    const result = { initialize: { protocolVersion: params?.protocolVersion, capabilities: {}, \
    serverInfo: { name: 'cora', version: '0' } }, 'tools/list': { tools: [] }, ping: {} }[method]; \
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, \
    ...(result ? { result } : { error: { code: -32601, message: 'CORA is not installed here' } }) })) })";
