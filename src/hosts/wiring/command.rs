//! The commands that hosts run. Codex withdraws its trust from a hook whose command changes, so change them rarely.

/// Ends every hook command, so that CORA's can be told from the user's.
pub const HOOK_MARK: &str = "# cora hook";
/// Is in every command that starts the MCP server.
pub const SERVER_MARK: &str = "@vispero/cora/cli";

/// What the commands look for in each folder.
pub const BIN: &str = "node_modules/.bin/cora";
/// The shell's test for the top of a checkout.
pub const AT_TOP: &str = r#"[ -e "$dir/.git" ]"#;
/// Stands inside the wired commands, so it has no quote or backtick.
const CANNOT_START: &str = "CORA could not start, so nothing is checked. Put Node on the PATH, or run cora doctor.";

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

/// Runs the package's script with Node, since npm's shims need `cmd.exe` or a lenient execution policy.
/// It has no double quotes, which Windows PowerShell loses from its arguments.
pub fn powershell(host: &str, reach: Reach) -> String {
    let hook = format!("hook --agent {host}");
    let on_path = format!(
        "$cora = Get-Command cora -CommandType Application -ErrorAction Ignore | Select-Object -First 1; \
         if ($cora) {{ & $cora {hook} }}; "
    );
    format!(
        "for ($dir = Get-Item -Force -LiteralPath .; $dir; $dir = $dir.Parent) {{ \
         $cora = Join-Path $dir.FullName 'node_modules/@vispero/cora/pkg/bin.cjs'; \
         if (Test-Path -LiteralPath $cora) {{ \
         try {{ node $cora {hook} }} catch {{ ConvertTo-Json -Compress @{{ systemMessage = '{CANNOT_START}' }} }}; exit 0 }}; \
         if (Test-Path -LiteralPath (Join-Path $dir.FullName '.git')) {{ break }} }}; {}exit 0 {HOOK_MARK}",
        if reach == Reach::Path { &on_path } else { "" },
    )
}

/// Only built-in commands run before `cora`. A release too old to know `hook` fails, and its output is dropped.
/// An exit code from 126 up means that Node is missing or was killed, which must not pass in silence.
/// The search starts in the folder `start`, and ends in one for which the test `at_root` holds.
pub fn posix(host: &str, reach: Reach, start: &str, at_root: &str) -> String {
    let not_found =
        if reach == Reach::Path { "cora=cora; command -v cora >/dev/null && break; exit 0" } else { "exit 0" };
    format!(
        "dir={start}; until cora=$dir/{BIN}; [ -x \"$cora\" ]; do \
         if {at_root} || [ ! -d \"$dir\" ] || [ \"$dir\" -ef \"$dir/..\" ]; then {not_found}; fi; dir=$dir/..; done; \
         answer=$(\"$cora\" hook --agent {host} 2>/dev/null) && printf %s \"$answer\" || [ $? -lt 126 ] || \
         echo '{{\"systemMessage\":\"{CANNOT_START}\"}}'",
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
