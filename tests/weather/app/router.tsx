import { createContext, useCallback, useContext, useEffect, useRef, useState } from "react";
import { api } from "./api.js";
import { habits } from "./habits.js";

export const Navigate = createContext();

/** Loads a path's data. The page before stays until it has come. */
export function useRouter() {
  const [page, setPage] = useState();
  const [isLoading, setLoading] = useState(false);
  const latest = useRef(0);
  const navigate = useCallback(async (path) => {
    const visit = ++latest.current;
    if (habits.routeChanges === "before") history.pushState(null, "", path);
    setLoading(true);
    const data = await api("GET", path);
    if (visit !== latest.current) return;
    if (habits.routeChanges === "after") history.pushState(null, "", path);
    setPage({ visit, data });
    setLoading(false);
  }, []);
  useEffect(() => void navigate(location.pathname === "/" ? habits.firstPath : location.pathname), [navigate]);
  return { page, isLoading, navigate };
}

export function Link({ to, children }) {
  const navigate = useContext(Navigate);
  function follow(event) {
    event.preventDefault();
    navigate(to);
  }
  return (
    <a href={to} onClick={follow}>
      {children}
    </a>
  );
}
