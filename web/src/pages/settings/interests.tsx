import { AccountForm } from './account-form.tsx';
import { ListField } from './fields.tsx';
import { Group } from './parts.tsx';

export const InterestsField = () => (
  <ListField
    path="interests"
    label="Interests"
    hint="The feed looks for posts about these. A few words each work best."
    placeholder="Such as software pricing"
  />
);

export const Interests = () => (
  <AccountForm name="interests">
    <Group title="What the feed finds">
      <InterestsField />
      <ListField path="languages" label="Languages" hint="Codes such as en or pt-BR. With none, any language." />
    </Group>
    <Group
      title="Keywords"
      lead="They tell which topic a post is on, and which of your notes and past posts go with it."
    >
      <ListField path="keywords.product" label="Your product" />
      <ListField path="keywords.competitors" label="Competitors" />
      <ListField path="keywords.industry" label="Your field" />
    </Group>
    <Group title="What the feed leaves out">
      <ListField path="mutedWords" label="Muted words" />
      <ListField path="mutedAuthors" label="Muted authors" hint="By their id on the network." />
    </Group>
  </AccountForm>
);
