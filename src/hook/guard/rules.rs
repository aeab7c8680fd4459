//! Which names in a comment or a linter's config stand for accessibility rules.

/// Rules that one rule-less comment silences together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// oxlint shares these.
    Eslint,
    Svelte,
    Biome,
    HtmlValidate,
    Stylelint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub family: Family,
    /// One spelling for each rule. Empty for all of the family's rules that no comment names.
    pub name: String,
}

const ESLINT_PLUGINS: [(&str, &str, Option<&str>); 11] = [
    ("jsx-a11y/", "jsx-a11y/", None),
    ("jsx-a11y-x/", "jsx-a11y/", None),
    ("a11y/", "jsx-a11y/", Some(JSX_A11Y)),
    ("vuejs-accessibility/", "vuejs-accessibility/", None),
    ("vue-a11y/", "vuejs-accessibility/", None),
    ("lit-a11y/", "lit-a11y/", None),
    ("astro/jsx-a11y/", "astro/jsx-a11y/", None),
    ("svelte/", "svelte/", Some("valid-compile")),
    ("@angular-eslint/template/", "@angular-eslint/template/", Some(ANGULAR)),
    ("@html-eslint/", "@html-eslint/", Some(HTML_ESLINT)),
    ("html/", "@html-eslint/", Some(HTML_ESLINT)),
];

const ANGULAR: &str = "alt-text click-events-have-key-events elements-content interactive-supports-focus \
    label-has-associated-control mouse-events-have-key-events no-autofocus no-distracting-elements \
    no-positive-tabindex role-has-required-aria table-scope valid-aria";

const HTML_ESLINT: &str = "require-img-alt no-skip-heading-levels require-frame-title no-non-scalable-viewport \
    no-positive-tabindex require-meta-viewport no-abstract-roles no-aria-hidden-body no-aria-hidden-on-focusable \
    no-accesskey-attrs no-heading-inside-button no-invalid-role require-form-method require-input-label \
    no-empty-headings require-content no-redundant-role";

const HTML_VALIDATE: &str = "area-alt aria-hidden-body aria-label-misuse empty-heading empty-title hidden-focusable \
    meta-refresh multiple-labeled-controls no-abstract-role no-autoplay no-dup-id no-implicit-button-type \
    no-redundant-aria-label no-redundant-for no-redundant-role prefer-native-element text-content unique-landmark \
    valid-autocomplete";

const JSX_A11Y: &str = "accessible-emoji alt-text anchor-ambiguous-text anchor-has-content anchor-is-valid \
    aria-activedescendant-has-tabindex aria-props aria-proptypes aria-role aria-unsupported-elements \
    autocomplete-valid click-events-have-key-events control-has-associated-label heading-has-content html-has-lang \
    iframe-has-title img-redundant-alt interactive-supports-focus label-has-associated-control label-has-for lang \
    media-has-caption mouse-events-have-key-events no-access-key no-aria-hidden-on-focusable no-autofocus \
    no-distracting-elements no-interactive-element-to-noninteractive-role no-noninteractive-element-interactions \
    no-noninteractive-element-to-interactive-role no-noninteractive-tabindex no-onchange no-redundant-roles \
    no-static-element-interactions prefer-tag-over-role role-has-required-aria-props role-supports-aria-props scope \
    tabindex-no-positive";

impl Rule {
    pub fn eslint(name: &str) -> Option<Self> {
        if let Some(old) = name.strip_prefix("@angular-eslint/template/accessibility-") {
            return Self::named(Family::Eslint, "@angular-eslint/template/", old);
        }
        ESLINT_PLUGINS.iter().find_map(|(prefix, usual_prefix, only)| {
            let rule = name.strip_prefix(prefix).filter(|rule| only.is_none_or(|list| is_listed(list, rule)))?;
            Self::named(Family::Eslint, usual_prefix, rule)
        })
    }

    /// oxlint goes by the last part alone, so `alt-text` counts bare and after any prefix.
    pub fn oxlint(name: &str) -> Option<Self> {
        let last = name.rsplit('/').next().filter(|last| is_listed(JSX_A11Y, last));
        Self::eslint(name)
            .or_else(|| Self::named(Family::Eslint, "jsx-a11y/", name.strip_prefix("jsx_a11y/").or(last)?))
    }

    pub fn stylelint(name: &str) -> Option<Self> {
        Self::named(Family::Stylelint, "a11y/", name.strip_prefix("a11y/")?)
    }

    /// Svelte 4 writes hyphens where Svelte 5 writes underscores.
    pub fn svelte(code: &str) -> Option<Self> {
        Self::named(Family::Svelte, "a11y_", code.replace('-', "_").strip_prefix("a11y_")?)
    }

    /// From the name within Biome's `a11y` group.
    pub fn biome(name: &str) -> Option<Self> {
        Self::named(Family::Biome, "lint/a11y/", name)
    }

    pub fn html_validate(name: &str) -> Option<Self> {
        match name.strip_prefix("wcag/") {
            Some(technique) => Self::named(Family::HtmlValidate, "wcag/", technique),
            None => Self::named(Family::HtmlValidate, "", name).filter(|_| is_listed(HTML_VALIDATE, name)),
        }
    }

    pub fn unnamed(family: Family) -> Self {
        Self { family, name: String::new() }
    }

    /// Names are case-sensitive, and no linter takes a wildcard.
    fn named(family: Family, prefix: &str, rule: &str) -> Option<Self> {
        let fits = |byte: u8| {
            matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')
                || (family == Family::Biome && byte.is_ascii_uppercase())
        };
        ((1..=100).contains(&rule.len()) && rule.bytes().all(fits))
            .then(|| Self { family, name: [prefix, rule].concat() })
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}
