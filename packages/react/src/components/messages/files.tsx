import { type ReactNode, useState } from "react";
import type { FilePart } from "#core/messages";
import { useFileUrl } from "../../hooks/use-file-url.js";
import { Icon } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { Lazy } from "../loading/lazy.js";
import { messageLabels } from "./labels.js";

const viewerChunk = /* @__PURE__ */ chunk(() => import("./image-viewer.js"));

/** An image as a thumbnail that enlarges, or a document as a chip that downloads it. */
export function FileView({ file }: { file: FilePart }): ReactNode {
  const labels = useLabels(messageLabels);
  const { url, missing } = useFileUrl(file);
  const [enlarged, setEnlarged] = useState(false);
  const [brokenUrl, setBrokenUrl] = useState<string>();
  useChunk(viewerChunk, file.type === "image");
  const name = file.name ?? (file.type === "image" ? labels.image : labels.file);

  if (missing || (url && url === brokenUrl)) {
    return (
      <span className="sl-chip" data-missing="">
        <Icon name="barred" />
        {labels.missingFile(name)}
      </span>
    );
  }
  if (file.type === "document") {
    // Only the text of an Office file is kept.
    const isExtract = /\.(?:xls|doc)[xm]$/i.test(name);
    return (
      <a className="sl-chip" href={url} download={isExtract ? `${name}.txt` : name}>
        <Icon name="file" />
        <bdi className="sl-clip">{name}</bdi>
      </a>
    );
  }
  return (
    <>
      <button
        type="button"
        className="sl-thumbnail"
        aria-label={labels.enlarge(name)}
        onClick={() => setEnlarged(true)}
      >
        {url && <img className="sl-picture" src={url} alt={name} decoding="async" onError={() => setBrokenUrl(url)} />}
      </button>
      {enlarged && url && (
        <Lazy
          code={viewerChunk}
          show={(code) => <code.ImageViewer url={url} name={name} onClose={() => setEnlarged(false)} />}
        />
      )}
    </>
  );
}

export function Files({ files }: { files: readonly FilePart[] }): ReactNode {
  if (!files.length) return null;
  return (
    <div className="sl-files">
      {files.map((file, at) => (
        <FileView key={file.id ?? at} file={file} />
      ))}
    </div>
  );
}
