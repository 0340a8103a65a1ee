import { useDropzone } from "react-dropzone";
import { useAppState } from "../app-state.js";

async function read(file) {
  return { name: file.name, type: file.type, bytes: [...new Uint8Array(await file.arrayBuffer())] };
}

export function Importer() {
  const [files, setFiles] = useAppState([]);
  const { getRootProps, getInputProps } = useDropzone({
    async onDrop(dropped) {
      const added = await Promise.all(dropped.map(read));
      setFiles((earlier) => [...earlier, ...added]);
    },
  });
  return (
    <>
      <div {...getRootProps({ style: { border: "2px dashed", padding: 40, cursor: "pointer" } })}>
        <input {...getInputProps()} />
        Drop a price list here
      </div>
      <p>Imported: {files.map(({ name }) => name).join(", ") || "nothing"}</p>
    </>
  );
}
