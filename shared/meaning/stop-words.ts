import { eng } from 'stopword';

// The library's English list is short: it lacks contractions, several pronouns and auxiliaries, and chat fillers.
const MISSING = `
  i'm i've i'd i'll you're you've you'd you'll he'd he'll she'd she'll we're we've we'd we'll they're they've they'd
  they'll it'll don't doesn't didn't isn't aren't wasn't weren't can't cannot couldn't won't wouldn't shouldn't hasn't
  haven't hadn't ain't im ive dont doesnt didnt isnt cant thats u ur
  she its us mine hers ours yours theirs myself yourself itself herself ourselves themselves whom whose
  anyone anything everyone everything someone something nobody nothing none
  will shall may does doing done having gets getting let
  not no nor so just when why whether because although though unless until yet again already always never ever often
  once then than else even every few less least lot lots own quite rather really actually maybe perhaps
  above below down off onto upon via without within against across around during per
  yes yeah oh ok okay hi hey hello please thanks thank lol rt etc
`;

export const englishStopWords: ReadonlySet<string> = new Set([...eng, ...MISSING.trim().split(/\s+/)]);
