import { AccountForm } from './account-form.tsx';
import { TextField } from './fields.tsx';
import { Group } from './parts.tsx';

export const VoiceField = () => (
  <TextField
    path="voice"
    label="Voice"
    rows={3}
    hint="How you write."
    placeholder="Plain and specific. Short sentences. No hype and no emoji."
  />
);

export const Voice = () => (
  <AccountForm name="voice">
    <Group title="How you sound" lead="A chat model is told this for every draft.">
      <VoiceField />
      <TextField path="persona" label="Persona" rows={3} hint="Who you are, and what you know at first hand." />
      <TextField path="audience" label="Audience" rows={2} hint="Who you write for." />
    </Group>
    <Group title="Product" lead="If you have one. A draft mentions it only where that is called for.">
      <div className="settings-pairs">
        <TextField path="product.name" label="Product name" />
        <TextField path="product.link" label="Link" placeholder="https://" />
      </div>
      <TextField path="product.description" label="What it does" rows={2} />
    </Group>
  </AccountForm>
);
