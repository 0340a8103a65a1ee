import { expect, it } from "vitest";
import { png } from "#support/data/blank-png";
import { readImageHeader } from "./image-header.js";

// Each is a 37 by 21 pixel picture, written by Pillow.
const samples = [
  [
    "gif",
    "R0lGODdhJQAVAIAAAAAAAAAAACwAAAAAJQAVAEAILwABCBxIsKDBgwgTKlzIsKHDhxAjSpxIsaLFixgzatzIsaPHjyBDihxJsqRJkgEBADs=",
  ],
  [
    "jpeg",
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAP//////////////////////////////////////////////////////////////////////////////////////wAALCAAVACUBAREA/8QAFQABAQAAAAAAAAAAAAAAAAAAAAP/xAAUEAEAAAAAAAAAAAAAAAAAAAAA/9oACAEBAAA/AJgAAAA//9k=",
  ],
  [
    "progressive jpeg",
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAP//////////////////////////////////////////////////////////////////////////////////////wgALCAAVACUBAREA/8QAFQABAQAAAAAAAAAAAAAAAAAAAAL/2gAIAQEAAAABkAA//8QAFBABAAAAAAAAAAAAAAAAAAAAMP/aAAgBAQABBQJ//8QAFBABAAAAAAAAAAAAAAAAAAAAMP/aAAgBAQAGPwJ//8QAFBABAAAAAAAAAAAAAAAAAAAAMP/aAAgBAQABPyF//9oACAEBAAAAEAAB/8QAFBABAAAAAAAAAAAAAAAAAAAAMP/aAAgBAQABPxB//9k=",
  ],
  ["lossy webp", "UklGRjQAAABXRUJQVlA4ICgAAADwAgCdASolABUAPm02l0ikIyIhJWgAgA2JaQAAKUNt8AD++5zAAAAA"],
  ["lossless webp", "UklGRhoAAABXRUJQVlA4TA4AAAAvJAAFAAcQEf0PRET/Aw=="],
  [
    "transparent webp",
    "UklGRlgAAABXRUJQVlA4WAoAAAAQAAAAJAAAFAAAQUxQSAkAAAABBxAREYiI/gcAVlA4ICgAAADwAgCdASolABUAPm02l0ikIyIhJWgAgA2JaQAAKUNt8AD++5zAAAAA",
  ],
];

it.each([["png", png(37, 21)], ...samples])("reads the size of a %s", (kind, data) => {
  const mediaType = `image/${kind.split(" ").at(-1)}`;
  expect(readImageHeader(data)).toEqual({ mediaType, width: 37, height: 21, bytes: atob(data).length });
});

it.each(["", "not base64!", btoa("<svg/>"), `data:image/png;base64,${png()}`])("finds no image in %j", (data) => {
  expect(readImageHeader(data)).toBeUndefined();
});
