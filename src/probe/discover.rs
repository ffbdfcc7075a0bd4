//! From the URL that the user named to the Card, and from the Card to the interfaces to try.

use super::door::{Binding, Interface, Version};
use super::settings::{CheckSettings, binding_key};
use crate::card::{Advertised, AgentCard};
use crate::urls::UrlParts;
use crate::words::shortened;

/// The most interfaces that are tried, counting each version.
pub(super) const MAX_INTERFACES: usize = 32;
/// 0.3's name for the file, then the one before it.
const WELL_KNOWN: [&str; 2] = ["/.well-known/agent-card.json", "/.well-known/agent.json"];

/// What is to be tried, and what cannot be.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub interfaces: Vec<Interface>,
    /// Origins that the Card advertises, whose paths are tried on the named one.
    pub other_origins: Vec<String>,
    /// Bindings that the check does not speak, or whose entry has no usable URL or version.
    pub untried: Vec<String>,
    pub skipped: Vec<String>,
    /// Whether the Card lists more than [`MAX_INTERFACES`].
    pub is_cut: bool,
}

pub(super) fn names_a_card(url: &UrlParts) -> bool {
    url.path.ends_with(".json")
}

/// Where the Card may be: beneath the named path or one above it, or else at that path itself.
pub(super) fn card_paths(url: &UrlParts) -> Vec<String> {
    const MOST_FOLDERS: usize = 4;
    let named = format!("{}{}", url.path, url.query());
    if names_a_card(url) {
        return vec![named];
    }
    let path = url.path.trim_end_matches('/');
    let above = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
    let mut folders: Vec<&str> = [path].into_iter().chain(above).take(MOST_FOLDERS).collect();
    folders.push("");
    folders.dedup();
    let beneath = |file| folders.iter().map(move |folder| format!("{folder}{file}"));
    WELL_KNOWN.into_iter().flat_map(beneath).chain([named]).collect()
}

impl Plan {
    /// `cards` are what the agent serves at `card_path` to clients of each version.
    pub fn new(settings: &CheckSettings, cards: &[AgentCard], card_path: Option<&str>) -> Self {
        let mut plan = Self::default();
        let (folder, _) =
            card_path.and_then(|path| path.split_once("/.well-known/")).unwrap_or_default();
        for advertised in cards.iter().flat_map(AgentCard::interfaces) {
            plan.advertise(settings, advertised, folder);
        }
        let url = &settings.url;
        let base = url.path.trim_end_matches('/');
        let is_endpoint = card_path.is_none_or(|found| !found.starts_with(base) || plan.is_empty());
        let is_listed = plan.interfaces.iter().any(|one| one.path.trim_end_matches('/') == base);
        if is_endpoint && !is_listed && !names_a_card(url) {
            for (binding, key) in [(Binding::JsonRpc, "jsonrpc"), (Binding::Rest, "httpjson")] {
                if !settings.skip.iter().any(|skipped| skipped == key) {
                    plan.add(binding, url, "", None);
                }
            }
        }
        plan
    }

    fn is_empty(&self) -> bool {
        self.interfaces.is_empty() && self.untried.is_empty() && self.skipped.is_empty()
    }

    /// `folder` is the path that the Card was found beneath.
    fn advertise(&mut self, settings: &CheckSettings, advertised: Advertised<'_>, folder: &str) {
        let (key, name) = (binding_key(advertised.binding), shortened(advertised.binding));
        if settings.skip.contains(&key) {
            return note(&mut self.skipped, name);
        }
        let binding = match key.as_str() {
            "jsonrpc" => Binding::JsonRpc,
            "httpjson" => Binding::Rest,
            _ => return note(&mut self.untried, name),
        };
        let url = (settings.parser)(advertised.url, Some(&settings.url.href));
        let is_usable = |url: &UrlParts| matches!(&*url.scheme, "https" | "http");
        let Some(url) = url.filter(|url| is_usable(url) && !advertised.url.is_empty()) else {
            return note(&mut self.untried, name);
        };
        let version = match advertised.version.trim_start_matches('v').split('.').next() {
            Some("1") => Some(Version::Current),
            Some("0") => Some(Version::Older),
            _ => None,
        };
        if version.is_none() {
            note(&mut self.untried, name);
        }
        self.add(binding, &url, advertised.tenant, version);
        if url.origin() != settings.origin() {
            note(&mut self.other_origins, url.origin());
            // A proxy that serves the Card beneath a folder of its own serves the agent there too.
            if !format!("{}/", url.path).starts_with(&format!("{folder}/")) {
                let beneath = UrlParts { path: format!("{folder}{}", url.path), ..url };
                self.add(binding, &beneath, advertised.tenant, None);
            }
        }
    }

    /// Adds both versions, since an SDK may serve one that the Card does not declare.
    fn add(&mut self, binding: Binding, url: &UrlParts, tenant: &str, declared: Option<Version>) {
        let mut versions = [Version::Current, Version::Older];
        versions.sort_by_key(|version| Some(*version) != declared);
        for version in versions {
            let tenant = if version == Version::Current { tenant } else { "" };
            let (path, query) = (url.path.clone(), url.query().to_owned());
            let is_declared = Some(version) == declared;
            let new =
                Interface { binding, version, path, query, tenant: tenant.into(), is_declared };
            let is_same = |old: &&mut Interface| {
                (old.binding, old.version, &old.path, &old.query, &old.tenant)
                    == (binding, version, &new.path, &new.query, &new.tenant)
            };
            let is_full = self.interfaces.len() == MAX_INTERFACES;
            match self.interfaces.iter_mut().find(is_same) {
                Some(old) => old.is_declared |= is_declared,
                None if is_full => self.is_cut = true,
                None => self.interfaces.push(new),
            }
        }
    }
}

fn note(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) && list.len() < MAX_INTERFACES {
        list.push(item);
    }
}
