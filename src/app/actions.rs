//! Which links sign out or change data, as those of a careless app do on a plain GET. In doubt a link is an action:
//! a page that is skipped is named in the result, while a record that is deleted is gone.

use url::Url;

use super::links::{self, decoded, is_among, without_page_extension};
use crate::page::words;

/// Written without spaces, dashes and underscores.
const SIGN_OUT: &str = "logout logoff signout signoff logmeout signmeout endsession abmelden ausloggen déconnexion \
    deconnexion déconnecter cerrarsesión uitloggen";
const DESTROYS: &str = "delete destroy remove erase purge wipe discard unsubscribe revoke disconnect deactivate \
    uninstall unpublish unfollow unlink upvote downvote impersonate löschen loeschen entfernen supprimer eliminar borrar \
    excluir elimina verwijderen verwijder usuń удалить 删除 削除";
/// These also name pages, as in `/archive` and `/reset-password`, so they count only with something to act on.
const CHANGES: &str = "del rm drop trash clear empty flush reset cancel archive unarchive restore approve reject accept \
    decline ban unban block unblock suspend enable disable activate toggle publish like unlike vote follow subscribe \
    favorite star mark complete done close reopen refund duplicate resend retry restart stop kill leave";
const OBJECTS: &str = "all cart basket wishlist cache history subscription";
const BASKETS: &str = "cart basket bag wishlist favorites";
const BINS: [char; 7] = ['🗑', '×', '✕', '✖', '✗', '❌', '🚮'];
/// Only a link that changes something needs protection from forgery.
const FORGERY_TOKENS: [&str; 5] = ["csrf", "xsrf", "nonce", "sesskey", "authenticitytoken"];
/// The first words of parameters whose values are a visitor's own words, or choose among the rows of a list.
const FILTERS: &str = "q s query search term keyword tag category topic filter status state tab";
const PAGING: &str = "page paged per limit offset size year month v version";

/// Sections in which `remove` is the name of a page.
const MANUALS: &str = "documentation reference manual handbook guide guides tutorial tutorials learn cli commands \
    methods functions components";
/// Sections whose pages have titles for addresses. They may have actions too, as in `/blog/my-post/delete`.
const WRITINGS: &str = "docs doc blog news article articles post posts wiki help support faq kb tag tags";
const PROSE: &str = "how why what when should can a an the your you";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Page,
    /// This link is not followed, but another may show that its address is a page. `Cancel` often only leads back.
    Doubtful,
    Action,
}

/// Judges a target with the text of the link to it. `is_marked` where its markup says that it acts.
pub fn judge(target: &str, text: &str, is_marked: bool) -> Verdict {
    let address = Parts::of(target);
    let is_protected = |(name, _): &(String, String)| FORGERY_TOKENS.iter().any(|it| words(name).concat().contains(it));
    if address.acts() || address.parameters.iter().any(is_protected) && !links::is_sign_in(target) {
        return Verdict::Action;
    }
    // Rails deletes `/orders/7` through a marked link to the very address that shows it.
    if is_marked { Verdict::Doubtful } else { address.judge_text(text) }
}

pub fn is_action(target: &str) -> bool {
    judge(target, "", false) == Verdict::Action
}

/// Whether a page that sends the browser on to this address, in any origin, must be stopped there.
pub fn is_action_at(url: &str) -> bool {
    Url::parse(url).ok().as_ref().and_then(links::target_of).is_some_and(|target| Parts::of(&target).acts())
}

/// The same for the links of all the rows of a list.
pub fn shape(target: &str) -> String {
    let parts = target.split_inclusive(['/', '?', '&', '=', '#']);
    parts.map(|part| if is_id(part.trim_end_matches(['/', '?', '&', '=', '#'])) { "*" } else { part }).collect()
}

struct Parts {
    names: Vec<String>,
    parameters: Vec<(String, String)>,
    /// It names one record, as `/orders/7` and `?id=7` do.
    has_record: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Destroys,
    Changes,
}

impl Parts {
    fn of(target: &str) -> Self {
        let path = links::without_query(target);
        let names = path.split(['/', '#']).filter(|name| !["", "!"].contains(name));
        let names: Vec<_> = names.map(|name| without_page_extension(&decoded(name)).to_owned()).collect();
        let mut parameters = links::parameters(target);
        parameters.retain(|(name, _)| !links::is_incidental(name));

        let follows = |at: usize, list: &str| at > 0 && is_among(&names[at - 1].to_lowercase(), list);
        let starts_date =
            |at: usize| is_year(&names[at]) && (at == 0 || follows(at, "archive archives") || follows(at, WRITINGS));
        let in_path = (0..names.len()).take_while(|at| !starts_date(*at)).any(|at| {
            let is_parameter = names[at].starts_with('[') && (at > 0 || names[at].to_lowercase().contains("id"));
            (is_parameter || is_id(&names[at])) && !follows(at, "page")
        });
        let in_query = parameters.iter().any(|(name, value)| {
            words(name).last().is_some_and(|last| last == "id") || is_id(value) && !starts_among(name, PAGING)
        });
        Self { has_record: in_path || in_query, names, parameters }
    }

    fn acts(&self) -> bool {
        let in_path = (0..self.names.len()).any(|at| !self.is_title(at) && self.commands(&self.names[at]));
        in_path
            || self.parameters.iter().any(|(name, value)| {
                self.commands(name)
                    || !starts_among(name, FILTERS) && value.split(['/', '.']).any(|it| self.commands(it))
            })
    }

    fn commands(&self, name: &str) -> bool {
        let said = words(name);
        let everything = || self.names.iter().flat_map(|name| words(name)).chain(said.iter().cloned());
        let is_sentence = said.len() > 3 && name.contains('-') && !self.has_record && !has_any(&said, "all my cart");
        if name.starts_with('[') || is_sentence || is_prose(&said) {
            return false;
        }
        let fills_basket = said.first().is_some_and(|it| it == "add") && everything().any(|it| is_among(&it, BASKETS));
        fills_basket
            || match verb_in(&said) {
                Some(Verb::Destroys) => true,
                Some(Verb::Changes) => self.has_record || everything().any(|word| is_among(&word, OBJECTS)),
                None => false,
            }
    }

    /// Whether a name is that of a page to read, by the section that it lies in.
    fn is_title(&self, at: usize) -> bool {
        let before: Vec<_> = self.names[..at].iter().flat_map(|name| words(name)).collect();
        let is_in_docs = before.iter().position(|word| word == "docs").is_some_and(|docs| {
            before[docs + 1..].iter().all(|word| word.len() <= 2) || has_any(&before[docs..], "api sdk")
        });
        let said = words(&self.names[at]);
        let is_headline = said.len() > 1 && self.names[at].contains('-') && !has_any(&said, "all out off post comment");
        let is_written = has_any(&before, WRITINGS) && is_headline && at + 1 == self.names.len();
        let is_managed = has_any(&before, "admin dashboard manage account settings my");
        !self.has_record && !is_managed && (is_in_docs || has_any(&before, MANUALS) || is_written)
    }

    fn judge_text(&self, text: &str) -> Verdict {
        let said = words(text);
        let last = self.names.len().checked_sub(1);
        let is_read = last.is_some_and(|last| {
            let title = words(&self.names[last]);
            // A headline repeats its address.
            self.is_title(last) || is_prose(&title) || title.len() > 3 && said.starts_with(&title[..3])
        });
        let firm = if self.has_record { Verdict::Action } else { Verdict::Doubtful };
        let Some(first) = said.first().filter(|_| !is_read) else {
            return if !is_read && self.has_record && text.contains(BINS) { firm } else { Verdict::Page };
        };
        // `Follow` to `/follow/ada`, or to `/users/ada/follow`.
        let at = self.names.iter().position(|name| name.eq_ignore_ascii_case(first));
        let has_object = self.has_record || at.is_some_and(|at| said.len() == 1 && (at > 1 || Some(at) != last));
        let is_short = said.len() <= 3;
        match () {
            () if is_sign_out(&said) && (is_short || !is_prose(&said)) => Verdict::Action,
            () if is_among(first, DESTROYS) || is_short && has_any(&said, DESTROYS) && !is_prose(&said) => firm,
            () if is_short && is_among(first, CHANGES) && has_object => Verdict::Doubtful,
            () if first == "add" && has_any(&said, BASKETS) => Verdict::Doubtful,
            () => Verdict::Page,
        }
    }
}

fn verb_in(said: &[String]) -> Option<Verb> {
    let is_run_together = |word: &String| {
        ["delete", "remove", "destroy"].iter().any(|verb| {
            word.ends_with(verb) || word.strip_prefix(verb).is_some_and(|it| it.len() > 2 && !is_among(it, "ers ing"))
        })
    };
    let mut ends = said.first().into_iter().chain(said.last());
    if is_sign_out(said) || has_any(said, DESTROYS) || said.iter().any(is_run_together) {
        Some(Verb::Destroys)
    } else {
        (said.len() <= 3 && ends.any(|word| is_among(word, CHANGES))).then_some(Verb::Changes)
    }
}

fn is_sign_out(said: &[String]) -> bool {
    // Whole words are joined, so that `/blog-outline` and `/design-office` are pages.
    let mut starts = (0..said.len()).map(|at| said[at..said.len().min(at + 3)].concat());
    starts.any(|start| SIGN_OUT.split(' ').any(|word| start.starts_with(word)))
        || said.iter().any(|last| SIGN_OUT.split(' ').any(|word| last.ends_with(word)))
}

fn is_prose(said: &[String]) -> bool {
    said.len() > 2 && has_any(said, PROSE)
}

/// `7`, `order-7` or a hash, but no version such as `4.17`, and no title such as `10-ways-to-fold-a-map`.
fn is_id(name: &str) -> bool {
    let parts: Vec<_> = name.split(['-', '_']).collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|letter| letter.is_ascii_digit());
    let is_hash = |part: &&str| part.len() >= 8 && part.bytes().filter(u8::is_ascii_digit).count() > 1;
    parts.iter().any(is_hash) || parts.len() <= 3 && parts.iter().any(is_number)
}

fn is_year(name: &str) -> bool {
    name.parse::<u16>().is_ok_and(|year| (1990..2100).contains(&year))
}

fn has_any(said: &[String], list: &str) -> bool {
    said.iter().any(|word| is_among(word, list))
}

fn starts_among(name: &str, list: &str) -> bool {
    words(name).first().is_some_and(|first| is_among(first, list))
}
