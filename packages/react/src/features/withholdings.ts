// What the kit's own features withhold with no hook mounted, as when a chat is restored on another page.
import { withholding } from "#client/page/privacy/share";

export const WITHHOLDINGS = [withholding];
