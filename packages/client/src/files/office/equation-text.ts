import { child, children, isOn, setting, type Xml } from "./xml.js";

/** One of Word's equations on one line, such as `(a+b)/2`. `runText` gives the text of a run, unless it is hidden. */
export function equationText(equation: Xml, runText: (run: Xml) => string): string {
  function write(element: Xml | undefined): string {
    if (!element || element.name.endsWith("Pr") || element.name === "del") return "";
    const part = (name: string): string => write(child(element, name));
    const each = (name: string): string[] => children(element, name).map(write);
    const option = (name: string): string | undefined => setting(element, `${element.name}Pr`, name);
    const grouped = (name: string): string =>
      part(name)
        .trim()
        .replace(/^(?!(?:[\d.]+|.)$).+$/su, "($&)");
    const script = (sign: string, name: string): string => grouped(name).replace(/^(?=.)/s, sign);
    const scripts = (): string => script("_", "sub") + script("^", "sup");

    switch (element.name) {
      case "r":
        return runText(element);
      case "f":
        return `(${grouped("num")}${option("type") === "noBar" ? " over " : "/"}${grouped("den")})`;
      case "sSub":
      case "sSup":
      case "sSubSup":
        return `${grouped("e")}${scripts()} `;
      case "sPre":
        return `${scripts()} ${grouped("e")}`;
      case "rad": {
        const degree = isOn(child(element, "radPr", "degHide")) ? "" : part("deg");
        return degree ? `root(${degree}, ${part("e")})` : `√(${part("e")})`;
      }
      case "nary":
        return `${option("chr") ?? "∫"}${scripts()} (${part("e")})`;
      case "d":
        return `${option("begChr") ?? "("}${each("e").join(option("sepChr") ?? "|")}${option("endChr") ?? ")"}`;
      case "func":
        return `${part("fName")}(${part("e")})`;
      case "limLow":
      case "limUpp":
        return part("e") + script(element.name === "limLow" ? "_" : "^", "lim");
      case "acc":
        return grouped("e") + (option("chr") ?? "\u0302");
      case "bar":
        return `bar(${part("e")})`;
      case "m":
        return each("mr").join("; ");
      case "mr":
        return each("e").join(", ");
      case "eqArr":
        return each("e").join("; ");
      default:
        return element.children.map(write).join("");
    }
  }
  return write(equation).trim();
}
