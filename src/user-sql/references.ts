// What a query reads, from DuckDB's parse of it.

/** A node of that parse, as far as it matters here. Locations count bytes. */
export interface Node {
  type?: string;
  class?: string;
  query_location?: number;
  query_location_length?: number;
  table_name?: string;
  schema_name?: string;
  function?: Node;
  function_name?: string;
  arguments?: { expression: Node }[];
  column_names?: string[];
  literal?: { kind: string; text: string };
  cte_name?: string;
  cte_map?: { map?: { key: string; value: Node }[] };
}

export interface FileReference {
  pattern: string;
  /** Where its name stands in the query, quotes included. */
  start: number;
  length: number;
}

export interface References {
  /** In lower case. */
  tables: Set<string>;
  files: FileReference[];
  variables: string[];
  /** Functions whose table, file or variable is worked out as the query runs. */
  hidden: string[];
  /** Its rows may change while its inputs do not. */
  readsClock: boolean;
}

const CLOCK =
  /^(now|today|ago|(get_)?current_(date|time|timestamp)|current_local\w+|localtime(stamp)?|transaction_timestamp)$/i;
const READS_FILES = /^(read_\w+|parquet_scan|glob)$/i;

export function referencesOf(statement: Node): References {
  const found: References = { tables: new Set(), files: [], variables: [], hidden: [], readsClock: false };
  const addFile = (pattern: string, { query_location, query_location_length }: Node): number =>
    found.files.push({ pattern, start: query_location!, length: query_location_length! });

  function addCall({ function_name: name = "", arguments: [first] = [] }: Node): void {
    const isFile = READS_FILES.test(name);
    if (!isFile && !/^query(_table)?$/i.test(name)) return;
    const given =
      first?.expression.function_name === "list_value" ? first.expression.arguments : first && [first];
    for (const { expression } of given ?? []) {
      if (!isFile || expression.literal?.kind !== "STRING") found.hidden.push(name);
      else addFile(expression.literal.text, expression);
    }
  }

  /** `local` are the names that a WITH has given there. */
  function visit(node: Node, local: string[]): void {
    const names = [...local, ...(node.cte_name ? [node.cte_name.toLowerCase()] : [])];
    const { cte_map, ...rest } = node;
    for (const { key, value } of cte_map?.map ?? []) {
      visit(value, names);
      names.push(key.toLowerCase());
    }
    if (node.type === "BASE_TABLE") {
      const name = node.table_name!;
      if (node.schema_name) found.tables.add(`${node.schema_name}.${name}`);
      else if (/[./]/.test(name)) addFile(name, node);
      else if (!names.includes(name.toLowerCase())) found.tables.add(name.toLowerCase());
    }
    if (node.type === "TABLE_FUNCTION") addCall(node.function!);
    const [called, [first, second] = []] = [node.function_name?.toLowerCase(), node.arguments];
    if (called === "getvariable") {
      if (first?.expression.literal) found.variables.push(first.expression.literal.text);
      else found.hidden.push(called);
    }
    found.readsClock ||= called === "age" && !second;
    found.readsClock ||= CLOCK.test(node.function_name ?? node.column_names?.join(".") ?? "");
    for (const child of Object.values(rest))
      if (child && typeof child === "object") visit(child as Node, names);
  }

  visit(statement, []);
  return found;
}
