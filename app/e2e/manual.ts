// Reads the manual's code blocks, runs its commands, and checks the answers that it shows.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, expect } from "./daybit.js";

export const DOCS = join(import.meta.dirname, "../../docs");

/** The address that the manual gives its server. Each test's server has another. */
export const SHOWN_URL = "http://127.0.0.1:3000";

/** A fenced code block. One in a numbered step is indented. */
const BLOCK = /^( *)```(\w+)\n(.*?)^\1```$/gms;

interface Block {
  language: string;
  code: string;
}

/** A heading of the second level, and the code blocks under it. */
export interface Section {
  heading: string;
  blocks: Block[];
}

/** Where a reader types the commands. */
export interface Terminal {
  folder: string;
  env: NodeJS.ProcessEnv;
}

export function sectionsOf(page: string): Section[] {
  const [, ...sections] = readFileSync(join(DOCS, page), "utf8").split("\n## ");
  return sections.map((text) => ({
    heading: text.slice(0, text.indexOf("\n")),
    blocks: [...text.matchAll(BLOCK)].map(([, indent, language, code]) => ({
      language,
      code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
    })),
  }));
}

export function sectionOf(page: string, heading: string): Section {
  const found = sectionsOf(page).find((section) => section.heading === heading);
  if (!found) throw new Error(`${page} has no section "${heading}"`);
  return found;
}

/** The section's first block in this language, if it has one. */
export function findCode(section: Section, language: string): string | undefined {
  return section.blocks.find((block) => block.language === language)?.code;
}

export function codeOf(section: Section, language: string): string {
  const code = findCode(section, language);
  if (!code) throw new Error(`"${section.heading}" has no ${language} block`);
  return code;
}

/** A command's answer is the JSON or the text in the block after it. */
function answerTo(section: Section, index: number): Block | undefined {
  const next = section.blocks.at(index + 1);
  const isAnswer = next?.language === "json" || next?.language === "text";
  return section.blocks[index].language === "sh" && isAnswer ? next : undefined;
}

export function showsAnAnswer(section: Section): boolean {
  return section.blocks.some((_, index) => answerTo(section, index));
}

/** Splits the section into its commands, each with the answer that it shows. */
export function commandsOf(section: Section): Section[] {
  return section.blocks.flatMap((block, index) => {
    if (block.language !== "sh") return [];
    const answer = answerTo(section, index);
    return [{ heading: section.heading, blocks: answer ? [block, answer] : [block] }];
  });
}

function run(command: string, terminal: Terminal): { status: number | null; printed: string } {
  const script = `daybit() { "$DAYBIT_BINARY" "$@"; }\nexec 2>&1\n${command}`;
  const { status, stdout } = spawnSync("sh", ["-ec", script], {
    cwd: terminal.folder,
    env: { ...terminal.env, DAYBIT_BINARY: BINARY },
    encoding: "utf8",
  });
  return { status, printed: stdout };
}

/** The terminal as it is after these commands have exported their variables. */
export function afterExports(commands: string, terminal: Terminal): Terminal {
  const { printed } = run(`${commands}\nnode --print 'JSON.stringify(process.env)'`, terminal);
  return { ...terminal, env: JSON.parse(printed) };
}

/** The manual cuts a value that differs each time short, with three dots. */
function matchCutValue(_key: string, value: unknown): unknown {
  if (typeof value !== "string" || !value.endsWith("...")) return value;
  return expect.stringContaining(value.slice(0, -"...".length));
}

/** A CSV block is the file that the command after it names. */
function fileNamedAfter(section: Section, index: number): string {
  const name = section.blocks.at(index + 1)?.code.match(/\S+\.csv/)?.[0];
  if (!name) throw new Error(`"${section.heading}" has a table that no command reads`);
  return name;
}

/** Runs the section's commands in order. An answer may have more in it than the manual shows. */
export function follow(section: Section, terminal: Terminal): void {
  for (const [index, { language, code }] of section.blocks.entries()) {
    if (language === "csv") {
      writeFileSync(join(terminal.folder, fileNamedAfter(section, index)), code);
    }
    if (language !== "sh") continue;

    const { status, printed } = run(code, terminal);
    const answer = answerTo(section, index);
    if (answer?.language === "text") {
      expect(printed, code).toContain(answer.code);
      continue;
    }
    expect(status, `${code}${printed}`).toBe(0);
    if (answer) {
      const shown = answer.code.replaceAll(SHOWN_URL, terminal.env.DAYBIT_URL ?? SHOWN_URL);
      expect(JSON.parse(printed), code).toMatchObject(JSON.parse(shown, matchCutValue));
    }
  }
}

/** Keeps a command running during `use`, which starts once the command has printed a line. */
export async function whileRunning(
  command: string,
  terminal: Terminal,
  use: (printed: () => string) => Promise<void>,
): Promise<void> {
  const child = spawn("sh", ["-c", `exec ${command}`], { cwd: terminal.folder, env: terminal.env });
  const ended = once(child, "exit");
  let printed = "";
  child.stdout.on("data", (text) => {
    printed += text;
  });
  child.stderr.resume();
  try {
    await expect.poll(() => printed, { message: command, timeout: 60_000 }).toContain("\n");
    await use(() => printed);
  } finally {
    child.kill();
    await ended;
  }
}
