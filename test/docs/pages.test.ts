import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { CATALOGUE, describeTable } from "../../src/pipeline/catalogue.js";

const INTRODUCTION = `# Tables

<!-- Generated from each part's tables.ts. -->

Each table is \`<out>/tables/<name>/*.parquet\`, and \`tracecast tables NAME\` describes it in the input's own units.
[Methods](methods.md) and [backtests](backtests.md) have the definitions, and [queries](queries.md) has examples.
`;

function tableSection(table) {
  const { grain, columns } = describeTable(table);
  const rows = Object.entries(columns).map(
    ([name, { unit, meaning }]) => `| \`${name}\` | ${unit} | ${meaning} |\n`,
  );
  return `\n### ${table}\n\nOne row per ${grain}.\n\n| Column | Unit | Meaning |\n| --- | --- | --- |\n${rows.join("")}`;
}

test("the page of tables is the catalogue's", async () => {
  const groups = Object.entries(CATALOGUE).map(([title, tables]) => [title, Object.keys(tables)]);
  const contents = groups.map(
    ([title, tables]) => `- ${title}: ${tables.map((name) => `[${name}](#${name})`).join(", ")}\n`,
  );
  const sections = groups.map(([title, tables]) => `\n## ${title}\n${tables.map(tableSection).join("")}`);
  await expect(`${INTRODUCTION}\n${contents.join("")}${sections.join("")}`).toMatchFileSnapshot(
    packagePath("docs", "tables.md"),
  );
});

test("every link between pages has its target", () => {
  const inDocs = readdirSync(packagePath("docs"), { recursive: true }).map((name) => join("docs", name));
  const pages = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "data-samples/README.md", ...inDocs].filter(
    (name) => name.endsWith(".md"),
  );
  const anchorsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(packagePath(page), "utf8").matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const target = packagePath(file ? join(dirname(page), file) : page);
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
