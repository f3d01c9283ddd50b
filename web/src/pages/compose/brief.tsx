import { Sparkles } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import * as z from 'zod';
import { limits } from '../../../../shared/contract/limits.ts';
import { type PostFormat, postFormats } from '../../../../shared/contract/winner.ts';
import { useDrafting, useHasModel } from '../../editor/drafting.ts';
import { Refusal } from '../../editor/outcome.tsx';
import { useKeptState } from '../../editor/unsent.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Versions } from './versions.tsx';

const MAX_INSTRUCTION = 1_000;

const formatNames: Record<PostFormat, string> = {
  list: 'A list',
  most_people_think_x: 'Most people think…',
  contrarian_take: 'A contrarian take',
  before_after: 'Before and after',
  question: 'A question',
  tip: 'A tip',
  storytelling: 'A story',
};

const Asked = z.object({
  topic: z.string(),
  instruction: z.string(),
  format: z.enum(postFormats).optional(),
  parts: z.int(),
  variants: z.int(),
});
type Asked = z.output<typeof Asked>;
const usual: Asked = { topic: '', instruction: '', parts: 1, variants: 3 };

const upTo = (most: number) => Array.from({ length: most }, (_, i) => i + 1);
const over = (text: string, most: number) => (text.trim().length > most ? `Keep it to ${most} characters.` : undefined);

/** The fields that only a chat model can follow. */
function ModelFields({ asked, change }: { asked: Asked; change: (fields: Partial<Asked>) => void }) {
  return (
    <>
      <Field label="Instruction" error={over(asked.instruction, MAX_INSTRUCTION)}>
        {(control) => (
          <textarea
            {...control}
            rows={2}
            dir="auto"
            placeholder="Optional, such as: open with the figure"
            value={asked.instruction}
            onChange={({ target }) => change({ instruction: target.value })}
          />
        )}
      </Field>
      <div className="compose-pair">
        <Field label="Format">
          {(control) => (
            <select
              {...control}
              value={asked.format ?? ''}
              onChange={({ target }) => change({ format: postFormats.find((name) => name === target.value) })}
            >
              <option value="">Any</option>
              {postFormats.map((name) => (
                <option key={name} value={name}>
                  {formatNames[name]}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Length">
          {(control) => (
            <select {...control} value={asked.parts} onChange={({ target }) => change({ parts: Number(target.value) })}>
              {upTo(limits.threadParts).map((parts) => (
                <option key={parts} value={parts}>
                  {parts === 1 ? 'One post' : `Thread of ${parts}`}
                </option>
              ))}
            </select>
          )}
        </Field>
      </div>
    </>
  );
}

export function Brief({ seedId, topic: given }: { seedId?: string; topic?: string }) {
  const hasModel = useHasModel();
  const [asked, update] = useKeptState('brief', Asked, usual);
  // The last topic must not ride along with an idea or a topic that a link brought.
  const [linked, setLinked] = useState(given ?? (seedId ? '' : undefined));
  const topic = linked ?? asked.topic;
  const drafting = useDrafting(`compose ${seedId ?? given ?? ''}`);
  const change = (fields: Partial<Asked>) => update((before) => ({ ...before, ...fields }));

  function submit(event: FormEvent) {
    event.preventDefault();
    const { instruction, format, parts, variants } = asked;
    if (drafting.isWriting || over(topic, limits.phrase) || (hasModel && over(instruction, MAX_INSTRUCTION))) return;
    drafting.create.mutate({
      kind: 'post',
      seedId,
      topic: topic.trim() || undefined,
      variants,
      ...(hasModel && { instruction: instruction.trim() || undefined, format, parts: parts > 1 ? parts : undefined }),
    });
  }

  return (
    <>
      <form className="card stack" aria-label="What to write" onSubmit={submit}>
        <Field
          label="Topic"
          hint={seedId ? 'Leave it empty to keep to the idea.' : 'Leave it empty, and Quillgate chooses.'}
          error={over(topic, limits.phrase)}
        >
          {(control) => (
            <input
              {...control}
              dir="auto"
              value={topic}
              onChange={({ target }) =>
                linked === undefined ? change({ topic: target.value }) : setLinked(target.value)
              }
            />
          )}
        </Field>
        {hasModel && <ModelFields asked={asked} change={change} />}
        {hasModel === false && (
          <Notice>
            No chat model is set up, so a draft is a few sentences from your notes. Formats, threads and instructions
            need one: start Quillgate with OPENAI_API_KEY or CHAT_BASE_URL.
          </Notice>
        )}
        <div className="row">
          <Button look="primary" type="submit" icon={Sparkles} busy={drafting.isWriting}>
            {drafting.isWriting ? 'Writing…' : 'Write'}
          </Button>
          <select
            className="compose-versions"
            aria-label="Versions"
            value={asked.variants}
            onChange={({ target }) => change({ variants: Number(target.value) })}
          >
            {upTo(limits.variants).map((count) => (
              <option key={count} value={count}>
                {count === 1 ? 'One version' : `Up to ${count} versions`}
              </option>
            ))}
          </select>
          {hasModel && asked.variants > 1 && <span className="small soft">Each costs as much as a draft.</span>}
        </div>
        <Refusal drafting={drafting} />
      </form>
      {drafting.isWriting && <div className="skeleton" aria-busy="true" />}
      {drafting.isDrafted && drafting.draft && (
        <Versions draft={drafting.draft} isNew={drafting.create.isSuccess} onTaken={drafting.forget} />
      )}
    </>
  );
}
