//! Which links sign out or change data, as those of a careless app do on a plain GET. In doubt a link is an action:
//! a page that is skipped is named in the result, while a record that is deleted is gone.

use cora_base::text::is_among;

use super::links::{self, without_page_extension};
use crate::page::address::{PageAddress, decoded};
use crate::page::words;

/// Written without spaces, dashes and underscores.
const SIGN_OUT: &str = "logout logoff signout signoff logmeout signmeout endsession abmelden ausloggen déconnexion \
    deconnexion déconnecter cerrarsesión uitloggen";
const DESTROYS: &str = "delete destroy remove erase purge wipe discard unsubscribe revoke disconnect deactivate \
    uninstall unpublish unfollow unlink upvote downvote impersonate löschen loeschen entfernen supprimer eliminar borrar \
    excluir elimina verwijderen verwijder usuń удалить 删除 削除";
/// These also name pages, as in `/archive` and `/reset-password`, so they count only with something to act on.
const CHANGES: &str = "reset cancel archive unarchive restore approve reject accept decline unban unblock suspend \
    enable disable activate toggle publish unlike subscribe reopen refund duplicate resend retry restart";
/// The same, but these begin or end titles too, as in `star-wars` and `ray-ban`.
const AMBIGUOUS: &str = "del rm drop trash clear empty flush ban block like vote follow favorite star mark complete done close stop kill leave";
/// More that change something. A link with one leads to a form as a rule, but a script's request may do the thing.
const WRITES: &str = "add apply assign book buy charge checkout commit confirm continue create deploy execute finish \
    generate import install invite join lock logout merge move ok pause pay place post proceed purchase put regenerate \
    rename renew reorder resolve resume revert rollback rotate run save send set share sign start submit sync transfer \
    trigger unlock update upgrade upload verify withdraw write yes acknowledge claim clone deny dismiss escalate grant \
    mute reboot redeem shutdown snooze terminate unmute void";
/// These are known with their object run on, as in `sendmail`.
const RUN_ON: &str = "accept approve archive cancel confirm create decline disable enable pay publish refund reject \
    reset restore save send submit toggle update upload";
/// What makes another word of one of those.
const ENDINGS: &str = "s d ed led ted r rs er ers ing ting ling ment ments able ables ance ation ations lation lations \
    ion ions ee ees load loads roll out outs pal slip slips wall";
/// What makes a command of an ambiguous verb, as in `mark-read`.
const COMPLEMENTS: &str = "as this up down bulk selected read unread seen done complete paid sent sold spam active \
    inactive default item record row entry user member account group team project post comment message thread \
    notification order ticket issue task job process session server file folder table database data log queue";
const OBJECTS: &str = "all cart basket wishlist cache history subscription";
const BASKETS: &str = "cart basket bag wishlist favorites";
const BINS: [char; 7] = ['🗑', '×', '✕', '✖', '✗', '❌', '🚮'];
/// Only a link that changes something needs protection from forgery.
const FORGERY_TOKENS: [&str; 5] = ["csrf", "xsrf", "nonce", "sesskey", "authenticitytoken"];
/// The first words of parameters whose values are a visitor's own words, or choose among the rows of a list.
const FILTERS: &str = "q s query search term keyword tag category topic filter status state tab";
const PAGING: &str = "page paged per limit offset size year month v version";

/// Parameters whose values are never titles.
const COMMANDS: &str = "action act do op cmd command task";

/// Sections whose pages may be filed by date.
const WRITINGS: &str = "blog news article articles post posts archive archives";
const PROSE: &str = "how why what when should can a an the your you";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Page,
    /// This link is not followed, but another may show that its address is a page. `Cancel` often only leads back.
    Doubtful,
    Action,
}

/// Judges a target with the text of the link to it. `is_marked` where its markup says that it acts.
pub fn judge(target: &str, text: &str, is_marked: bool) -> LinkKind {
    let address = TargetWords::of(target);
    let is_protected = |(name, _): &(String, String)| FORGERY_TOKENS.iter().any(|it| words(name).concat().contains(it));
    if address.acts() || address.parameters.iter().any(is_protected) && !links::is_sign_in(target) {
        return LinkKind::Action;
    }
    // Rails deletes `/orders/7` through a marked link to the very address that shows it.
    if is_marked { LinkKind::Doubtful } else { address.judge_text(text) }
}

pub fn is_action(target: &str) -> bool {
    judge(target, "", false) == LinkKind::Action
}

/// Whether a page that sends the browser on to this address, in any origin, must be stopped there.
pub fn is_action_at(url: &str) -> bool {
    PageAddress::parse(url).and_then(|address| address.target()).is_some_and(|target| TargetWords::of(&target).acts())
}

/// Whether a control's name, or a request's path or query, has a verb that changes something.
pub fn has_changing_verb(text: &str) -> bool {
    let said = words(text);
    let runs_on =
        |word: &str| RUN_ON.split(' ').filter_map(|it| word.strip_prefix(it)).any(|it| !is_among(it, ENDINGS));
    let is_verb = |word: &String| is_change(word) || is_among(word, WRITES) || runs_on(word);
    text.contains('🗑') || verb_in(&said).is_some() || said.iter().any(is_verb)
}

/// The same for the links of all the rows of a list.
pub fn shape(target: &str) -> String {
    let parts = target.split_inclusive(['/', '?', '&', '=', '#']);
    parts.map(|part| if is_id(part.trim_end_matches(['/', '?', '&', '=', '#'])) { "*" } else { part }).collect()
}

struct TargetWords {
    /// Decoded, and in lower case.
    path: String,
    names: Vec<String>,
    parameters: Vec<(String, String)>,
    /// It is filed under a year and a month, as `/blog/2024/05/remove-stains` is.
    is_dated: bool,
    /// It names one record, as `/orders/7` and `?id=7` do.
    has_record: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Destroys,
    Changes,
}

impl TargetWords {
    fn of(target: &str) -> Self {
        let address = PageAddress::of_target(target);
        let path = address.clone().without_query();
        let names = path.split(['/', '#']).filter(|name| !["", "!"].contains(name));
        let names: Vec<_> = names.map(|name| without_page_extension(&decoded(name)).to_owned()).collect();
        let mut parameters = address.parameters();
        parameters.retain(|(name, value)| links::may_choose_page(name, value));

        let follows = |at: usize, list: &str| at > 0 && is_among(&names[at - 1].to_lowercase(), list);
        let starts_date = |at: usize| is_year(&names[at]) && (at == 0 || follows(at, WRITINGS));
        let is_dated = (0..names.len().saturating_sub(2)).any(|at| starts_date(at) && is_id(&names[at + 1]));
        let in_path = (0..names.len()).take_while(|at| !starts_date(*at)).any(|at| {
            let is_parameter = names[at].starts_with('[') && (at > 0 || names[at].to_lowercase().contains("id"));
            (is_parameter || is_id(&names[at])) && !follows(at, "page")
        });
        let in_query = parameters.iter().any(|(name, value)| {
            words(name).last().is_some_and(|last| last == "id") || is_id(value) && !starts_among(name, PAGING)
        });
        Self { path: decoded(&path).to_lowercase(), is_dated, has_record: in_path || in_query, names, parameters }
    }

    fn acts(&self) -> bool {
        // No section makes these safe: `/guides/tea/delete` is as likely to be an app's as a manual's.
        let is_plain = is_sign_out(&words(&self.path))
            || self.path.split(['/', '#']).any(|name| is_among(without_page_extension(name), DESTROYS));
        is_plain
            || self.names.iter().any(|name| !self.is_headline(name) && self.commands(name, is_slug(name)))
            || self.parameters.iter().any(|(name, value)| {
                let commands = |part: &str| self.commands(part, is_slug(part) && !starts_among(name, COMMANDS));
                self.commands(name, false) || !starts_among(name, FILTERS) && value.split(['/', '.']).any(commands)
            })
    }

    fn commands(&self, name: &str, may_be_title: bool) -> bool {
        let said = words(name);
        let everything = || self.names.iter().flat_map(|name| words(name)).chain(said.iter().cloned());
        let is_sentence = said.len() > 3 && name.contains('-') && !self.has_record && !has_any(&said, "all my cart");
        if name.starts_with('[') || (is_sentence || is_prose(&said)) && !is_order(&said) {
            return false;
        }
        let fills_basket = said.first().is_some_and(|it| it == "add") && everything().any(|it| is_among(&it, BASKETS));
        fills_basket
            || match verb_in(&said) {
                Some(Verb::Destroys) => true,
                Some(Verb::Changes) if may_be_title && self.is_title(&said) => false,
                Some(Verb::Changes) => self.has_record || everything().any(|word| is_among(&word, OBJECTS)),
                None => false,
            }
    }

    fn is_headline(&self, name: &str) -> bool {
        self.is_dated && !self.has_record && name.contains('-') && !is_order(&words(name))
    }

    /// Whether words with a verb among them only name something, as `Star Wars` does and `Stop server` does not.
    fn is_title(&self, said: &[String]) -> bool {
        let completes = |(at, word): (usize, &String)| {
            let is_verb = is_among(word, AMBIGUOUS) && at == 0;
            let is_kind = self.names.iter().any(|name| name.to_lowercase().strip_suffix('s') == Some(word));
            let is_state = said[0] == "mark" && word.len() > 4 && word.ends_with("ed");
            let is_listed = |word: &str| [CHANGES, COMPLEMENTS, OBJECTS].iter().any(|list| is_among(word, list));
            !is_verb && (is_kind || is_state || is_listed(word) || word.strip_suffix('s').is_some_and(is_listed))
        };
        said.len() > 1 && !said.iter().enumerate().any(completes)
    }

    fn judge_text(&self, text: &str) -> LinkKind {
        let said = words(text);
        if is_sign_out(&said) || is_sign_out(&words(&text.to_lowercase())) {
            return if said.len() > 3 && is_prose(&said) { LinkKind::Doubtful } else { LinkKind::Action };
        }
        let last = self.names.len().checked_sub(1);
        let name = self.names.last().map_or("", String::as_str);
        let title = words(name);
        // A headline repeats its address.
        let is_repeated = said.len() > 1 && title.windows(2).any(|pair| said.starts_with(pair));
        let is_read = is_repeated && (title.len() > 3 || is_prose(&title) || self.is_headline(name));
        let firm = if self.has_record { LinkKind::Action } else { LinkKind::Doubtful };
        let Some(first) = said.first() else {
            return if self.has_record && text.contains(BINS) { firm } else { LinkKind::Page };
        };
        // `Follow` to `/follow/ada`, or to `/users/ada/follow`.
        let at = self.names.iter().position(|name| name.eq_ignore_ascii_case(first));
        let has_object = self.has_record || at.is_some_and(|at| said.len() == 1 && (at > 1 || Some(at) != last));
        let is_short = said.len() <= 3;
        let is_name = is_among(first, AMBIGUOUS) && self.is_title(&said);
        match () {
            () if is_read && !is_order(&said) => LinkKind::Page,
            () if is_among(first, DESTROYS) || is_short && has_any(&said, DESTROYS) && !is_prose(&said) => firm,
            () if (is_repeated || is_id(name) || self.names.iter().any(|it| words(it) == said)) && is_name => {
                LinkKind::Page
            }
            () if is_short && is_change(first) && has_object => LinkKind::Doubtful,
            () if first == "add" && has_any(&said, BASKETS) => LinkKind::Doubtful,
            () => LinkKind::Page,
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
        (said.len() <= 3 && ends.any(|word| is_change(word))).then_some(Verb::Changes)
    }
}

fn is_change(word: &str) -> bool {
    is_among(word, CHANGES) || is_among(word, AMBIGUOUS)
}

/// `Delete your account` reads like prose, but is what a control says.
fn is_order(said: &[String]) -> bool {
    matches!(said, [verb, next, ..] if is_among(verb, DESTROYS) && is_among(next, "the this your my all"))
}

/// `star-wars` or `Star_Wars`. Code is named `mark_flagged` or `markFlagged`.
fn is_slug(name: &str) -> bool {
    name.contains(['-', ' ', '+']) || name.contains('_') && name.starts_with(char::is_uppercase)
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
pub fn is_id(name: &str) -> bool {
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
