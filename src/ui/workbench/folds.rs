//! The token form's rarer fields, folded away until the token or its verdict calls for them.

use super::files::FileField;
use super::handle::Form;
use crate::jose::MAX_CERTIFICATE_BYTES;
use crate::receiver::{AudienceClaim, Kind, SecretEncoding};
use crate::ui::browser::is_open;
use crate::ui::form::{Radios, TextArea, TextLine, labels, options};
use crate::workbench::{Folds, TokenField};
use leptos::prelude::*;

#[component]
pub(super) fn RarerFields(form: Form) -> impl IntoView {
    let state = form.state;
    view! {
        <div class="folds">
            <Fold form title="Scopes, kind, algorithms and time" flag=|folds| &mut folds.rules>
                <div class="pair">
                    <Line form field=TokenField::Scopes name="scopes" label="Required scopes" hint="None, or names with spaces" />
                    <Line form field=TokenField::Algorithms name="algorithms" label="Algorithms" hint="Those that fit the keys" />
                    <Radios
                        legend="Kind of token"
                        name="kind"
                        options=options(&[("access", "Access"), ("id", "ID")])
                        chosen=Signal::derive(move || Some(state.read().kind as usize))
                        on_choose=move |index: usize| form.edit(|form| form.kind = Kind::ALL[index])
                    />
                    <Radios
                        legend="Audience claim"
                        name="audience-claim"
                        options=labels(&AudienceClaim::ALL.map(AudienceClaim::name))
                        chosen=Signal::derive(move || Some(state.read().audience_claim as usize))
                        on_choose=move |index: usize| form.edit(|form| form.audience_claim = AudienceClaim::ALL[index])
                    />
                    <Line form field=TokenField::Leeway name="leeway" label="Leeway in seconds" hint="" />
                    <Line form field=TokenField::Clock name="clock" label="Clock" hint="Now, or 2027-01-01 12:00 UTC" />
                </div>
            </Fold>
            <Fold form title="Shared secret" flag=|folds| &mut folds.secret>
                <div class="pair">
                    <Line form field=TokenField::Secret name="secret" label="Secret, for HS algorithms" hint="" />
                    <Radios
                        legend="Written as"
                        name="secret-encoding"
                        options=options(&[("text", "Text"), ("base64", "Base64"), ("hex", "Hex")])
                        chosen=Signal::derive(move || Some(state.read().secret_encoding() as usize))
                        on_choose=move |index: usize| form.edit(|form| form.set_secret_encoding(SecretEncoding::ALL[index]))
                    />
                </div>
            </Fold>
            <Fold form title="Proof of possession" flag=|folds| &mut folds.proof>
                <div class="inputs">
                    <TextArea
                        name="proof"
                        label="DPoP proof"
                        hint="Or paste the whole request into the token field"
                        text=form.text(TokenField::Proof)
                        on_type=form.on_type(TokenField::Proof)
                    />
                    <div class="pair">
                        <Line form field=TokenField::Method name="method" label="The request's method" hint="POST" />
                        <Line form field=TokenField::Url name="request-url" label="The request's URL" hint="https://agent.example/a2a" />
                    </div>
                    <FileField
                        text=form.text(TokenField::Certificate)
                        on_type=form.on_type(TokenField::Certificate)
                        name="certificate"
                        label="Client certificate"
                        hint="PEM, for a token that is bound to one"
                        picker="Open a certificate"
                        limit=MAX_CERTIFICATE_BYTES
                    />
                </div>
            </Fold>
        </div>
    }
}

#[component]
fn Line(
    form: Form,
    field: TokenField,
    name: &'static str,
    label: &'static str,
    hint: &'static str,
) -> impl IntoView {
    view! { <TextLine name label hint text=form.text(field) on_type=form.on_type(field) /> }
}

#[component]
fn Fold(
    form: Form,
    title: &'static str,
    flag: fn(&mut Folds) -> &mut bool,
    children: Children,
) -> impl IntoView {
    let is_unfolded = move || *flag(&mut form.state.read().folds.clone());
    let toggle = move |event: web_sys::Event| {
        form.state.update(|form| *flag(&mut form.folds) = is_open(&event))
    };
    view! {
        <details class="fold" open=is_unfolded on:toggle=toggle>
            <summary>{title}</summary>
            {children()}
        </details>
    }
}
