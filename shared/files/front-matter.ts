import { parse } from 'yaml';

export interface FrontMatter {
  title?: string;
  private: boolean;
  body: string;
}

const opening = /^---[ \t]*\n/;
const closing = /^(?:---|\.\.\.)[ \t]*$/m;
const looksLikeField = /^[ \t]{0,8}["']?[\p{L}_][\p{L}\d_-]{0,40}["']?[ \t]{0,8}:/mu;
const titleLine = /^title:(.*)$/im;
const privateField = /(?:^|[{,])[ \t-]{0,16}["']?private["']?[ \t]{0,8}[:=](.{0,40})/gim;
const saysNo = /^["']?(?:false|no|off|0|null|~)\b|^$/i;
// Real front matter is far smaller, and the parser is slow on deep nesting.
const longestParsed = 16_000;

function parseFields(yaml: string): Map<string, unknown> | undefined {
  if (yaml.length > longestParsed) return undefined;
  try {
    const value: unknown = parse(yaml, { logLevel: 'error', schema: 'failsafe' }) ?? {};
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
    return new Map(Object.entries(value).map(([key, field]) => [key.toLowerCase(), field]));
  } catch {
    return undefined;
  }
}

/** Anything but a clear no counts: a note wrongly kept back costs less than one wrongly published. */
function mentionsPrivate(yaml: string): boolean {
  return [...yaml.matchAll(privateField)].some((match) => !saysNo.test((match[1] ?? '').trim()));
}

/** Splits a note, with `\n` line ends, into its front matter and the rest. Invalid YAML is read line by line. */
export function readFrontMatter(text: string): FrontMatter {
  const start = text.trimStart();
  if (!opening.test(start)) return { private: false, body: text };
  const rest = start.replace(opening, '');
  const end = closing.exec(rest);
  if (!end) return { private: mentionsPrivate(rest), body: rest };

  const yaml = rest.slice(0, end.index);
  const body = rest.slice(end.index + end[0].length);
  const fields = parseFields(yaml);
  if (fields && (fields.size > 0 || !yaml.trim())) {
    const [title, flag = ''] = [fields.get('title'), fields.get('private')];
    return {
      title: typeof title === 'string' ? title : undefined,
      private: typeof flag !== 'string' || !saysNo.test(flag.trim()),
      body,
    };
  }
  const isPrivate = mentionsPrivate(yaml);
  // Prose between two horizontal rules is part of the note.
  if (!isPrivate && !looksLikeField.test(yaml)) return { private: false, body: text };
  const title = titleLine.exec(yaml)?.[1]?.trim();
  return { title: title?.replace(/^["']|["']$/g, ''), private: isPrivate, body };
}
