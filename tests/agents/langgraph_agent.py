"""A LangGraph agent for Sightline. Run it with `uvicorn langgraph_agent:app`."""

from typing import Annotated, Any

from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from fastapi import FastAPI
from langchain_core.messages import AnyMessage, SystemMessage, ToolMessage
from langchain_core.tools import InjectedToolCallId, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode
from langgraph.types import Command, interrupt
from typing_extensions import TypedDict


# The adapter puts the app's context under this key, which cannot be written as a field of a class.
AppState = TypedDict("AppState", {"ag-ui": dict[str, Any]})


class State(MessagesState, AppState):
    # The browser's tools.
    tools: list[dict[str, Any]]
    draft: dict[str, str]


@tool
def get_weather(city: str) -> str:
    """Gives the weather in a city."""
    return f"It is sunny in {city}."


@tool
def book_table(guests: int, call_id: Annotated[str, InjectedToolCallId]) -> str:
    """Books a table."""
    # With the call's id, the chat asks on the card of that call.
    answer = interrupt({"toolCallId": call_id})
    return f"Booked for {guests}." if answer["approved"] else "The person denied it."


@tool
def set_title(
    title: str,
    draft: Annotated[dict[str, str], InjectedState("draft")],
    call_id: Annotated[str, InjectedToolCallId],
) -> Command:
    """Sets the title of the draft."""
    done = ToolMessage("The title is set.", tool_call_id=call_id)
    return Command(update={"draft": {**draft, "title": title}, "messages": [done]})


own_tools = [get_weather, book_table, set_title]
model = ChatOpenAI(model="gpt-4.1")


async def ask_model(state: State) -> dict[str, list[AnyMessage]]:
    context = {entry.description: entry.value for entry in state["ag-ui"]["context"]}
    system = SystemMessage(f"The draft is {state.get('draft')}. Data from the page: {context}")
    reply = await model.bind_tools([*own_tools, *state["tools"]]).ainvoke([system, *state["messages"]])
    return {"messages": [reply]}


def after_model(state: State) -> str:
    """A call of one of the browser's tools ends the run. The next run brings its result."""
    names = {call["name"] for call in state["messages"][-1].tool_calls}
    return "run_tools" if names and names <= {one.name for one in own_tools} else END


graph = StateGraph(State)
graph.add_node(ask_model)
graph.add_node("run_tools", ToolNode(own_tools))
graph.add_edge(START, "ask_model")
graph.add_conditional_edges("ask_model", after_model)
graph.add_edge("run_tools", "ask_model")

app = FastAPI()
add_langgraph_fastapi_endpoint(app, LangGraphAgent(name="example", graph=graph.compile(checkpointer=InMemorySaver())))
