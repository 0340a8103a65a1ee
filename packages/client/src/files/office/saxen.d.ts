declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      listener: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: "text", listener: (text: string, decode: Decode) => void): void;
    on(event: "cdata", listener: (text: string) => void): void;
    on(event: "closeTag", listener: () => void): void;
    /** Throws if the XML is not well formed. */
    parse(xml: string): void;
  }
}
