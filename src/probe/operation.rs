//! The operations of A2A's §5.3, and their names in each version and binding.

/// Something that a caller can ask of an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Send,
    Stream,
    GetTask,
    ListTasks,
    CancelTask,
    Subscribe,
    CreatePush,
    GetPush,
    ListPush,
    DeletePush,
    ExtendedCard,
}

pub(super) struct Names {
    /// The JSON-RPC method in 1.0, which also names the operation.
    pub current: &'static str,
    /// The JSON-RPC method in 0.3.
    pub older: &'static str,
    pub method: &'static str,
    /// The HTTP+JSON path in 1.0.
    pub path: &'static str,
    /// What an intruder could do with it, to follow "Anyone can".
    pub ability: &'static str,
}

impl Operation {
    /// The most harmful first.
    pub const ALL: [Self; 11] = [
        Self::Send,
        Self::Stream,
        Self::GetTask,
        Self::ListTasks,
        Self::CancelTask,
        Self::Subscribe,
        Self::CreatePush,
        Self::GetPush,
        Self::ListPush,
        Self::DeletePush,
        Self::ExtendedCard,
    ];

    pub fn is_message(self) -> bool {
        matches!(self, Self::Send | Self::Stream)
    }

    /// Whether every agent serves it.
    pub fn is_required(self) -> bool {
        matches!(self, Self::Send | Self::GetTask)
    }

    pub fn names(self) -> Names {
        const PUSH: &str = "/tasks/{id}/pushNotificationConfigs";
        const ONE_PUSH: &str = "/tasks/{id}/pushNotificationConfigs/{id}";
        let (current, older, method, path, ability) = match self {
            Self::Send => ("SendMessage", "message/send", "POST", "/message:send", "send messages"),
            Self::Stream => (
                "SendStreamingMessage",
                "message/stream",
                "POST",
                "/message:stream",
                "send streaming messages",
            ),
            Self::GetTask => ("GetTask", "tasks/get", "GET", "/tasks/{id}", "read tasks"),
            Self::ListTasks => ("ListTasks", "tasks/list", "GET", "/tasks", "list tasks"),
            Self::CancelTask => {
                ("CancelTask", "tasks/cancel", "POST", "/tasks/{id}:cancel", "cancel tasks")
            }
            Self::Subscribe => (
                "SubscribeToTask",
                "tasks/resubscribe",
                "POST",
                "/tasks/{id}:subscribe",
                "follow tasks",
            ),
            Self::CreatePush => (
                "CreateTaskPushNotificationConfig",
                "tasks/pushNotificationConfig/set",
                "POST",
                PUSH,
                "add webhooks to tasks",
            ),
            Self::GetPush => (
                "GetTaskPushNotificationConfig",
                "tasks/pushNotificationConfig/get",
                "GET",
                ONE_PUSH,
                "read tasks' webhooks",
            ),
            Self::ListPush => (
                "ListTaskPushNotificationConfigs",
                "tasks/pushNotificationConfig/list",
                "GET",
                PUSH,
                "list tasks' webhooks",
            ),
            Self::DeletePush => (
                "DeleteTaskPushNotificationConfig",
                "tasks/pushNotificationConfig/delete",
                "DELETE",
                ONE_PUSH,
                "delete tasks' webhooks",
            ),
            Self::ExtendedCard => (
                "GetExtendedAgentCard",
                "agent/getAuthenticatedExtendedCard",
                "GET",
                "/extendedAgentCard",
                "read the extended Card",
            ),
        };
        Names { current, older, method, path, ability }
    }
}
