//! A finding, its cause and its gravity.

/// What a finding means for the outcome. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The agent decided wrongly.
    Failure,
    /// Something could not be tried, or its answer shows nothing.
    Undecided,
    /// It is worth mending, and lets nobody in.
    Warning,
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// No guard stands at a door.
    Unguarded,
    /// A door checks a credential only if one is sent.
    CredentialOptional,
    /// A door takes any credential.
    AnyCredential,
    /// A door takes a token whose signature is wrong.
    ForgeryAccepted,
    /// A token with some other flaw got in.
    BadTokenAccepted,
    /// One caller can see another's task.
    TaskLeaked,
    /// The valid token did not get in.
    ValidTokenRefused,
    /// Another sound token did not get in.
    GoodTokenRefused,
    /// The agent began to refuse what it had taken.
    Lockout,
    /// The agent stopped answering, or never began.
    Unreachable,
    /// The Card cannot be read.
    CardUnreadable,
    /// Nothing shows an A2A agent at an interface.
    NoAgent,
    /// An interface was not tried.
    InterfaceUntried,
    /// An answer is neither an entry nor a refusal.
    UnclearAnswer,
    /// The tasks of two callers could not be compared.
    IsolationUntested,
    /// The Card declares other security than is enforced.
    CardDisagrees,
    /// A 401 lacks `WWW-Authenticate`.
    NoChallenge,
    /// The agent's clock differs from ours.
    ClockSkew,
    /// A message to an unknown task started work.
    WorkStarted,
}

/// Something wrong, or untold, with the one fix for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What it is about.
    pub cause: Cause,
    /// What it means for the outcome.
    pub severity: Severity,
    /// What was seen, in a sentence.
    pub message: String,
    /// Where: an interface, and its doors or cases.
    pub places: Vec<String>,
    /// What to do.
    pub fix: String,
}

impl Cause {
    /// Its stable code.
    pub fn code(self) -> &'static str {
        match self {
            Self::Unguarded => "unguarded",
            Self::CredentialOptional => "credential_optional",
            Self::AnyCredential => "any_credential",
            Self::ForgeryAccepted => "forgery_accepted",
            Self::BadTokenAccepted => "bad_token_accepted",
            Self::TaskLeaked => "task_leaked",
            Self::ValidTokenRefused => "valid_token_refused",
            Self::GoodTokenRefused => "good_token_refused",
            Self::Lockout => "lockout",
            Self::Unreachable => "unreachable",
            Self::CardUnreadable => "card_unreadable",
            Self::NoAgent => "no_agent",
            Self::InterfaceUntried => "interface_untried",
            Self::UnclearAnswer => "unclear_answer",
            Self::IsolationUntested => "isolation_untested",
            Self::CardDisagrees => "card_disagrees",
            Self::NoChallenge => "no_challenge",
            Self::ClockSkew => "clock_skew",
            Self::WorkStarted => "work_started",
        }
    }

    pub(super) fn as_a(self, severity: Severity, message: impl Into<String>, fix: &str) -> Finding {
        Finding {
            cause: self,
            severity,
            message: message.into(),
            places: Vec::new(),
            fix: fix.into(),
        }
    }
}

impl Finding {
    pub(super) fn at(self, place: String) -> Self {
        Self { places: vec![place], ..self }
    }
}
