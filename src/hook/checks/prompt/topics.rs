//! Words for what a changed file is.

/// Parts of a path (a folder, a word of the file's name, its extension), and the words that each of them suggests.
const TOPICS: [(&str, &str); 34] = [
    ("tsx", "react . typescript . frontend . component"),
    ("jsx", "react . javascript . frontend . component"),
    ("ts mts cts", "typescript"),
    ("js mjs cjs", "javascript"),
    ("vue svelte astro components", "frontend . component"),
    ("html htm pages views", "frontend"),
    ("css scss sass less", "css . styling"),
    ("py", "python"),
    ("rs", "rust"),
    ("go", "golang"),
    ("rb", "ruby"),
    ("kt", "kotlin"),
    ("cs csproj", "csharp . c# . dotnet"),
    ("sh bash", "shell"),
    ("md mdx docs", "documentation"),
    ("md mdx", "markdown"),
    ("yml yaml json toml", "config"),
    ("yml", "yaml"),
    ("test tests spec specs", "test . testing"),
    ("conftest", "test . pytest"),
    ("e2e playwright cypress", "e2e . end-to-end . testing"),
    ("auth authentication oauth login", "auth . authentication . security"),
    ("secrets crypto", "security"),
    ("api routes controllers endpoints", "api . endpoint"),
    ("openapi swagger graphql", "api"),
    ("proto", "protobuf . grpc"),
    ("sql prisma models schema", "database"),
    ("migration migrations", "database . migration"),
    ("docker dockerfile compose", "docker . container"),
    ("k8s kubernetes helm", "kubernetes . deployment"),
    ("tf terraform", "terraform . infrastructure"),
    ("infra deploy", "infrastructure . deployment"),
    ("workflows", "ci . github actions"),
    ("jenkinsfile", "ci . jenkins"),
];

pub fn of(way: &str) -> impl Iterator<Item = &str> {
    let has = move |part: &str| way.split(['/', '.', '_', '-']).any(|own| own.eq_ignore_ascii_case(part));
    TOPICS.into_iter().filter(move |(parts, _)| parts.split(' ').any(has)).map(|(_, words)| words)
}
