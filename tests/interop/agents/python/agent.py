"""An agent on the official Python SDK, wired as the head of the exported guard.py says.

It does without whatever guard.py and card_security.py lack, and without the names in OMIT,
so that a test can give it a guard with a hole, a wiring mistake, or no guard at all.
"""

import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import uvicorn
from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import (
    create_agent_card_routes,
    create_jsonrpc_routes,
    create_rest_routes,
)
from a2a.server.tasks import (
    InMemoryPushNotificationConfigStore,
    InMemoryTaskStore,
    TaskUpdater,
)
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

PORT = int(os.environ["PORT"])
PATHS = {"JSONRPC": "/a2a/jsonrpc", "HTTP+JSON": "/a2a/rest"}


def optional(module: str, name: str) -> Any:
    if name in os.environ.get("OMIT", "").split(",") or not Path(f"{module}.py").exists():
        return None
    return getattr(import_module(module), name, None)


def record(context: RequestContext) -> None:
    auth = context.call_context.state.get("auth")
    seen = {"caller": context.call_context.user.user_name, "scopes": sorted(auth.scopes if auth else [])}
    with Path("executions.jsonl").open("a", encoding="utf-8") as file:
        print(json.dumps(seen), file=file)


class Executor(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        record(context)
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
        task = TaskUpdater(event_queue, context.task_id, context.context_id)
        await (task.requires_input() if context.get_user_input() == "wait" else task.complete())

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


async def greet(socket: WebSocket) -> None:
    await socket.accept()
    await socket.close()


def card(*skills: str) -> AgentCard:
    return AgentCard(
        name="payments-agent",
        description="Takes payments.",
        version="1.0.0",
        supported_interfaces=[
            AgentInterface(url=f"http://127.0.0.1:{PORT}{path}", protocol_binding=binding, protocol_version=version)
            for version in ("1.0", "0.3")
            for binding, path in PATHS.items()
        ],
        capabilities=AgentCapabilities(streaming=True, push_notifications=True, extended_agent_card=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[AgentSkill(id=name, name=name, description=f"Makes a {name}.", tags=["payments"]) for name in skills],
        **(optional("card_security", "SECURITY") or {}),
    )


handler = DefaultRequestHandler(
    Executor(),
    InMemoryTaskStore(),
    card("payment"),
    push_config_store=InMemoryPushNotificationConfigStore(),
    extended_agent_card=card("payment", "refund"),
)
builder = optional("guard", "CallerContext")
options = {"context_builder": builder and builder(), "enable_v0_3_compat": True}
app = Starlette(
    routes=[
        WebSocketRoute("/socket", greet),
        *create_agent_card_routes(card("payment")),
        *create_jsonrpc_routes(handler, PATHS["JSONRPC"], **options),
        *create_rest_routes(handler, path_prefix=PATHS["HTTP+JSON"], **options),
    ]
)
if guard := optional("guard", "Guard"):
    app.add_middleware(guard)

uvicorn.run(app, host="127.0.0.1", port=PORT, root_path=os.environ.get("ROOT_PATH", ""), access_log=False)
