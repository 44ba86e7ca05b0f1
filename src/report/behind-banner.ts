import { html } from "./html.js";

const BANNER = /\n<p class="banner bad" id="behind">.*<\/p>/;

/**
 * A report, with a banner while it or any table is behind its inputs. A run of some stages leaves the rest of the
 * page as it was made.
 */
export function withBehindBanner(page: string, behind: Record<string, { select: string }>): string {
  const { report, ...tables } = behind;
  const names = Object.keys(tables);
  const banner =
    report &&
    html`\n<p class="banner bad" id="behind">Only some stages were run again, so this report is behind its inputs${names.length > 0 && `, and so are these tables: ${names.join(", ")}`}. Bring all up to date with --select ${report.select}.</p>`;
  return page.replace(BANNER, "").replace("</h1>", () => `</h1>${banner ? banner.markup : ""}`);
}
