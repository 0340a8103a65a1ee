"""A LangGraph agent for Sightline. Run it with `uvicorn langgraph_agent:app`."""

from typing import Annotated, Any

from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from fastapi import FastAPI
from langchain_core.messages import AIMessage, AnyMessage, SystemMessage, ToolCall, ToolMessage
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


def open_calls(state: State) -> list[ToolCall]:
    reply = next(message for message in reversed(state["messages"]) if isinstance(message, AIMessage))
    answered = {message.tool_call_id for message in state["messages"] if isinstance(message, ToolMessage)}
    return [call for call in reply.tool_calls if call["id"] not in answered]


def own_calls(state: State) -> list[ToolCall]:
    """All but the browser's. That includes a tool that nobody has, since every call needs a result."""
    in_browser = {one["name"] for one in state["tools"]}
    return [call for call in open_calls(state) if call["name"] not in in_browser]


async def run_tool(state: State) -> Any:
    """One call at a time: after an interrupt the node starts again, and would repeat the calls before it."""
    first = AIMessage("", tool_calls=own_calls(state)[:1])
    return await ToolNode(own_tools).ainvoke({**state, "messages": [first]})


def next_node(state: State) -> str:
    """A call of one of the browser's tools ends the run. The next run brings its result."""
    if own_calls(state):
        return "run_tool"
    return END if open_calls(state) or isinstance(state["messages"][-1], AIMessage) else "ask_model"


graph = StateGraph(State)
graph.add_node(ask_model)
graph.add_node(run_tool)
graph.add_edge(START, "ask_model")
graph.add_conditional_edges("ask_model", next_node)
graph.add_conditional_edges("run_tool", next_node)

app = FastAPI()
add_langgraph_fastapi_endpoint(app, LangGraphAgent(name="example", graph=graph.compile(checkpointer=InMemorySaver())))
