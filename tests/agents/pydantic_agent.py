"""A Pydantic AI agent for Sightline. Run it with `uvicorn pydantic_agent:app`."""

from ag_ui.core import StateDeltaEvent
from fastapi import FastAPI, Request, Response
from pydantic import BaseModel
from pydantic_ai import Agent, DeferredToolRequests, RunContext, ToolReturn
from pydantic_ai.ui import StateDeps
from pydantic_ai.ui.ag_ui import AGUIAdapter


class State(BaseModel):
    draft: dict[str, str] = {}


agent = Agent("openai-chat:gpt-4.1", deps_type=StateDeps[State], output_type=[str, DeferredToolRequests])


@agent.instructions
def describe_draft(context: RunContext[StateDeps[State]]) -> str:
    return f"The draft is {context.deps.state.draft}"


@agent.tool_plain
def get_weather(city: str) -> str:
    """Gives the weather in a city."""
    return f"It is sunny in {city}."


@agent.tool_plain(requires_approval=True)
def book_table(guests: int) -> str:
    """Books a table."""
    return f"Booked for {guests}."


@agent.tool
def set_title(context: RunContext[StateDeps[State]], title: str) -> ToolReturn:
    """Sets the title of the draft."""
    context.deps.state.draft["title"] = title
    change = StateDeltaEvent(delta=[{"op": "replace", "path": "/draft/title", "value": title}])
    return ToolReturn("The title is set.", metadata=[change])


app = FastAPI()


@app.post("/")
async def run(request: Request) -> Response:
    adapter = await AGUIAdapter.from_request(request, agent=agent)
    context = {entry.description: entry.value for entry in adapter.run_input.context}
    events = adapter.run_stream(deps=StateDeps(State()), instructions=f"Data from the page: {context}")
    return adapter.streaming_response(events)
