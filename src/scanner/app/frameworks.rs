//! What is known of frameworks' dev servers and imports. `routes` reads their route files.

use self::DevMode::{Unless, With};

const NOT_BUILT: DevMode = Unless(&["build", "preview", "start"]);
const DEV: DevMode = With(&["dev", "_dev", "vite:dev", "develop"]);
const SERVE: DevMode = With(&["serve", "s", "dev"]);
const START: DevMode = With(&["start"]);

const SERVERS: &[DevServer] = &[
    server("vite", NOT_BUILT).of_its_folder().at(5173, "vite.config"),
    server("react-router", DEV).at(5173, "vite.config"),
    server("next", NOT_BUILT).of_its_folder().at(3000, ""),
    // The title of Next.js's process, in either mode.
    server("next-server", With(&[])).of_its_folder(),
    server("nuxt nuxi", DEV).of_its_folder().at(3000, "nuxt.config"),
    server("astro", DEV).of_its_folder().at(4321, "astro.config"),
    server("ng", SERVE).lagging().of_its_folder().at(4200, "angular"),
    server("react-scripts", START).of_its_folder().at(3000, ""),
    server("docusaurus", START).at(3000, ""),
    server("gatsby", DEV).at(8000, ""),
    server("parcel", NOT_BUILT).of_its_folder().at(1234, ""),
    server("storybook", DEV).of_its_folder(),
    server("remix vitepress rsbuild", DEV),
    server("webpack", SERVE).of_its_folder(),
    server("webpack-cli rspack vue-cli-service", SERVE),
    server("jekyll", SERVE).lagging(),
    server("webpack-dev-server", Unless(&[])),
    server("craco", START),
    server("eleventy", With(&["--serve"])).lagging(),
    server("hugo", With(&["server", "serve"])).lagging(),
    server("manage django-admin", With(&["runserver"])).lagging().of_templates(),
    server("flask", With(&["--debug"])).lagging().of_templates(),
    server("rails", With(&["server", "s"])).of_templates(),
    server("php", With(&["-S", "serve"])).of_templates(),
    server("dotnet", With(&["watch"])).of_templates(),
];

/// The aliases that frameworks bring, which no checked-in file spells out.
pub(super) const USUAL_ALIASES: &[(&str, &[&str])] = &[
    ("$lib", &["src/lib"]),
    ("@/", &["src", "app", "."]),
    ("~/", &["app", "src", "."]),
    ("@@/", &["."]),
    ("~~/", &["."]),
];
/// How the names start of modules that are no file of the project.
pub(super) const VIRTUAL_MODULES: &[&str] =
    &["$app/", "$env/", "./$types", "#app", "#imports", "#components", "astro:", "node:", "http"];
/// These import files that they do not name.
pub(super) const WILDCARD_IMPORTS: &[&str] =
    &["import.meta.glob", "Astro.glob", "require.context", "import(`", "astro:content"];

#[derive(Clone, Copy)]
pub struct DevServer {
    /// With spaces between them.
    programs: &'static str,
    dev_mode: DevMode,
    /// It serves the folder that it runs in, and nothing else.
    pub serves_its_folder: bool,
    /// It builds the app's scripts and styles, and does not just read its templates again.
    pub compiles_sources: bool,
    /// After an edit it goes on serving the old pages, until it has noticed and rebuilt.
    pub lags: bool,
    /// The port that it takes by default, and the start of the name of a file that may set another.
    pub port: Option<(u16, &'static str)>,
}

/// The arguments that tell whether a program follows edits.
#[derive(Clone, Copy)]
enum DevMode {
    With(&'static [&'static str]),
    Unless(&'static [&'static str]),
}

impl DevServer {
    pub fn named(program: &str) -> Option<Self> {
        Self::all().find(|(name, _)| *name == program).map(|(_, server)| server)
    }

    /// Each with its program's name.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        SERVERS.iter().flat_map(|server| server.programs.split(' ').map(|name| (name, *server)))
    }

    pub fn follows_edits(&self, arguments: &[&str]) -> bool {
        let has = |wanted: &[&str]| arguments.iter().any(|word| wanted.contains(word));
        match self.dev_mode {
            With(words) => has(words),
            Unless(words) => !has(words),
        }
    }

    const fn of_its_folder(self) -> Self {
        Self { serves_its_folder: true, ..self }
    }

    const fn lagging(self) -> Self {
        Self { lags: true, ..self }
    }

    const fn of_templates(self) -> Self {
        Self { compiles_sources: false, ..self }
    }

    const fn at(self, port: u16, config: &'static str) -> Self {
        Self { port: Some((port, config)), ..self }
    }
}

const fn server(programs: &'static str, dev_mode: DevMode) -> DevServer {
    DevServer { programs, dev_mode, serves_its_folder: false, compiles_sources: true, lags: false, port: None }
}
