import { DndContext } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { useAppState } from "../app-state.js";

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { padding: 16, transform: CSS.Transform.toString(transform), transition };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function sortable(takesDrop) {
  return function List() {
    const [items, setItems] = useAppState(["Plan", "Build", "Ship"]);
    function drop({ active, over }) {
      if (over && takesDrop) setItems(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)));
    }
    return (
      <DndContext onDragEnd={drop}>
        <SortableContext items={items}>
          {items.map((id) => (
            <Item key={id} id={id} />
          ))}
        </SortableContext>
      </DndContext>
    );
  };
}

export const Sortable = sortable(true);
export const Frozen = sortable(false);
