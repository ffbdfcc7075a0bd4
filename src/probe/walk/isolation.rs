//! Whether one caller can get or list another's task (A2A §13.1). This starts one real task.

use super::{Halt, Walk};
use crate::json::Json;
use crate::probe::answer::Answer;
use crate::probe::credentials::Credential;
use crate::probe::door::{Door, Interface, Subject};
use crate::probe::observed::{Isolation, Reach};
use crate::probe::operation::Operation;
use crate::probe::transport::Transport;

struct Task {
    id: String,
    context: String,
}

impl<T: Transport> Walk<'_, T> {
    pub(super) async fn check_isolation(&mut self) -> Result<(), Halt> {
        let Some(text) = &self.settings.message else { return Ok(()) };
        self.observed.isolation = Isolation::NoTask(None);
        if self.wallet.callers() < 2 {
            self.observed.isolation = Isolation::NeedsTwoCallers;
            return Ok(());
        }
        let visits = self.observed.visits.iter().enumerate();
        let open: Vec<(usize, Interface)> = visits
            .filter(|(_, visit)| visit.is_welcoming())
            .map(|(index, visit)| (index, visit.interface.clone()))
            .collect();
        let Some((_, first)) = open.first() else { return Ok(()) };
        let (id, owner) = (self.random_id(), self.owner()?);
        let answer = self
            .ask(first, Operation::Send.into(), Subject::NewTask { id: &id, text }, &owner)
            .await?;
        let Some(task) = task_in(&answer) else {
            self.observed.isolation = Isolation::NoTask(Some(answer));
            return Ok(());
        };
        let mut tried = Vec::new();
        // Another tenant's interface would hide the task from its owner too.
        let shares_tenant = |one: &Interface| one.tenant == first.tenant;
        for (index, interface) in &open {
            for door in [Operation::GetTask, Operation::ListTasks].map(Door::from) {
                match self.reach(interface, door, &task).await? {
                    Some(Reach::Unknown) if !shares_tenant(interface) => {}
                    reach => tried.extend(reach.map(|reach| (*index, door, reach))),
                }
            }
        }
        self.observed.isolation = Isolation::Tried(tried);
        Ok(())
    }

    /// Nothing if the door is not served.
    async fn reach(
        &mut self,
        interface: &Interface,
        door: Door,
        task: &Task,
    ) -> Result<Option<Reach>, Halt> {
        let subjects = match door.operation {
            Operation::ListTasks => vec![Subject::Context(&task.context), Subject::Context("")],
            _ => vec![Subject::Task(&task.id)],
        };
        let mut is_conclusive = true;
        for &subject in &subjects {
            let other = self.other_caller()?;
            match self.ask(interface, door, subject, &other).await? {
                answer if shows(&answer, task) => return Ok(Some(Reach::Leaked)),
                Answer::NotServed { .. } if door.operation == Operation::ListTasks => {
                    return Ok(None);
                }
                Answer::Entered(_) | Answer::NotServed { .. } => {}
                // That hides the task only if this caller is let in at all.
                Answer::Refused(_) => {
                    is_conclusive &= self.is_other_caller_known(interface).await?
                }
                Answer::Unclear(_) => is_conclusive = false,
            }
        }
        let owner = self.owner()?;
        let own = self.ask(interface, door, subjects[0], &owner).await?;
        let is_hidden =
            is_conclusive && (shows(&own, task) || door.operation == Operation::ListTasks);
        Ok(Some(if is_hidden { Reach::Hidden } else { Reach::Unknown }))
    }

    async fn is_other_caller_known(&mut self, interface: &Interface) -> Result<bool, Halt> {
        let other = self.other_caller()?;
        Ok(self.knock(interface, Operation::GetTask.into(), &other).await?.is_entry())
    }

    fn owner(&mut self) -> Result<Credential, String> {
        Ok(self.wallet.valid(self.transport.now())?.unwrap_or(Credential::Nothing))
    }

    fn other_caller(&mut self) -> Result<Credential, String> {
        let (unique, now) = (self.random_id(), self.transport.now());
        Ok(self.wallet.second_caller(&unique, now)?.unwrap_or(Credential::Nothing))
    }
}

/// 0.3's JSON-RPC gives the task itself, and the others put it under `task`.
fn task_in(answer: &Answer) -> Option<Task> {
    let Answer::Entered(Some(result)) = answer else { return None };
    let task = result.get("task").unwrap_or(result);
    let id = task.text("id").filter(|id| !id.is_empty() && task.get("status").is_some())?;
    Some(Task { id: id.into(), context: task.text("contextId").unwrap_or_default().into() })
}

fn shows(answer: &Answer, task: &Task) -> bool {
    let Answer::Entered(Some(result)) = answer else { return false };
    let listed = result.get("tasks").unwrap_or(result).items();
    let one = result.get("task").unwrap_or(result);
    listed.iter().chain([one]).any(|found: &Json| found.text("id") == Some(&task.id))
}
