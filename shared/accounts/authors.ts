/** One person, however the id is spelled. */
export const plainAuthor = (authorId: string) => authorId.replace(/^@/, '').toLowerCase();
