import "bootstrap";
import "bootstrap/dist/css/bootstrap.css";
import { useRef } from "react";
import { useAppState } from "../app-state.js";

export function Rename() {
  const [, setTitle] = useAppState("");
  const field = useRef(null);
  return (
    <>
      <div className="dropdown">
        <button type="button" className="btn" data-bs-toggle="dropdown">
          More
        </button>
        <div className="dropdown-menu">
          <button type="button" className="dropdown-item" data-bs-toggle="modal" data-bs-target=".modal">
            Rename
          </button>
        </div>
      </div>
      <div className="modal fade" tabIndex={-1}>
        <div className="modal-dialog">
          <div className="modal-content">
            <input ref={field} aria-label="Title" className="form-control" />
            <button type="button" className="btn" data-bs-dismiss="modal" onClick={() => setTitle(field.current.value)}>
              Apply
            </button>
          </div>
        </div>
      </div>
    </>
  );
}
