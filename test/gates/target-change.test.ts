import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTargets } from '../../shared/gates/target-change.ts';
import { hostileText, seeded } from '../hostile-text.ts';

test.each([
  ['finaly done', 'finally done'],
  ['Teh oven is hot', 'The oven is hot'],
  ['I definately recieved teh pacakge', 'I definitely received the package'],
  ['See you tommorow at the resturant', 'See you tomorrow at the restaurant'],
  ['The goverment wirks slowly', 'The government works slowly'],
  ['Open on Wendesday', 'Open on Wednesday'],
  ['My sourdogh is flat', 'My sourdough is flat'],
  ['It took 5 minuts', 'It took 5 minutes'],
  ['its late and your tired', "It's late, and you're tired."],
  ['Better then ever', 'Better than ever'],
  ['Thanks alot', 'Thanks a lot'],
  ['Send an e-mail', 'Send an email'],
  ['Done.Then we left', 'Done. Then we left'],
  ['We went to the the shop', 'We went to the shop'],
  ['I want go home', 'I want to go home'],
  ['She said "it\'s fine"', 'She said “it’s fine”'],
  ['Salt &amp; pepper &gt; sugar', 'Salt & pepper > sugar'],
  ['Salt & pepper', 'Salt and pepper'],
  ['Shipped', 'Shipped 🎉👩🏽‍🍳'],
  ["I don't know", 'I do not know'],
  ['I cant go', 'I cannot go'],
  ["It's been fun", 'It has been fun'],
  ['We sold 1,000', 'We sold 1000'],
  ['Three shops, up 20 percent', '3 shops, up 20%'],
  ['It costs $5.00', 'It costs 5 dollars'],
  ['Ran 5km', 'Ran 5 km'],
  ['Due 12 March', 'Due March 12th'],
  ['a apple', 'an apple'],
  ['Nice colour at the cafe', 'Nice color at the café'],
  ['Which oven is best', 'Which oven is best?'],
  ['Read http://www.Example.com/a/', 'Read https://example.com/a.'],
  ['I love baking', 'I love #baking'],
  ['It is finaly here', 'It is finally here. Edit: typo'],
  ['今日は晴れです', '今日は、晴れです。☀️'],
  ['We moved to london in may', 'We moved to London in May'],
  ['This is not ready and it shows', 'This is NOT ready and it shows'],
  ['It was really good bread', 'It was REALLY good bread'],
  ['how to bake good rye at home', 'How To Bake Good Rye At Home'],
  ['we are open all day', 'WE ARE OPEN ALL DAY'],
  ['done. apple pie is next', 'Done. Apple pie is next'],
  ['A seperate oven is neccessary', 'A separate oven is necessary'],
  ['Это првиет всем', 'Это привет всем'],
])('%j to %j is harmless', (before, after) => {
  const change = compareTargets(before, after);
  expect(change.meaningChange).toBeUndefined();
  expect(change.similarity).toBeGreaterThanOrEqual(0.8);
  expect(change.similarity).toBeLessThan(1);
});

test.each([
  ['It is now ready', 'It is not ready'],
  ['We can ship', "We can't ship"],
  ['It is safe', 'It is unsafe'],
  ['A typical day', 'Atypical day'],
  ['She is notable', 'She is not able'],
  ['Help is nowhere', 'Help is now here'],
  ['A few people came', 'Few people came'],
  ['It is 5 degrees', 'It is -5 degrees'],
  ['Growth of 1.5%', 'Growth of 15%'],
  ['It costs $40', 'It costs €40'],
  ['Ran 5 km', 'Ran 5 miles'],
  ['Raised $2m', 'Raised $2b'],
  ['Fifteen came', 'Fifty came'],
  ['Use Python 3.1', 'Use Python 3.10'],
  ['Sales are up 20%', 'Sales are up to 20%'],
  ['Doors at 9am', 'Doors at 9pm'],
  ['See you Tuesday', 'See you Thursday'],
  ['Moving to Austria', 'Moving to Australia'],
  ['Flying to Iran', 'Flying to Iraq'],
  ['Mary won', 'Mark won'],
  ['Thanks Brian', 'Thanks Bryan'],
  ['Ask @sam_1', 'Ask @sam_2'],
  ['See example.com/Ab', 'See example.com/ab'],
  ['We hired her', 'We fired her'],
  ['Prices increase', 'Prices decrease'],
  ['A casual link', 'A causal link'],
  ['The baker left', 'The banker left'],
  ['I love the desert', 'I love the dessert'],
  ['I love the dessert', 'I love the desert'],
  ['The diner was cold', 'The dinner was cold'],
  ['We tried the mousse', 'We tried the mouse'],
  ['This tariff is bad for us', 'This tariff is bad for US'],
  ['Ask WHO about the outbreak', 'Ask who about the outbreak'],
  ['We import turkey and china', 'We import Turkey and china'],
  ['I gave up on apple today', 'I gave up on Apple today'],
  ['I love the pasta', 'I love the past'],
  ['I work in banking', 'I work in baking'],
  ['We will ship', 'We might ship'],
  ['The shop is open', 'The shop was open'],
  ['Ana paid Ben', 'Ben paid Ana'],
  ['We have won', 'We of course lost'],
  ['Rust > Go', 'Rust < Go'],
  ['I write C', 'I write C++'],
  ['Take vitamin A', 'Take vitamin D'],
  ['Tea and cake', 'Tea or cake'],
  ['It works', 'It works. Edit: this was wrong'],
  ['Verdict: 👍', 'Verdict: 👎'],
  ['🎉', '😭'],
  ['これは安全です', 'これは安全ではありません'],
  ['我喜欢这个', '我不喜欢这个'],
  ['Es posible', 'Es imposible'],
  ['Something', ''],
])('%j to %j changes the meaning', (before, after) => {
  expect(compareTargets(before, after).meaningChange).toBeDefined();
});

test.each([
  ['Teh plan is safe', 'The plan is not safe', '"not" was added'],
  ['It never fails', 'It fails', '"never" was removed'],
  ['Only 12 left', 'Only 21 left', '"12" became "21"'],
  ['It is safe.', 'It is safe?', 'A statement became a question'],
  ['old '.repeat(300), 'new '.repeat(300), 'The post was rewritten'],
])('names the change (%#)', (before, after, meaningChange) => {
  expect(compareTargets(before, after).meaningChange).toBe(meaningChange);
});

test('an unrelated text has little similarity', () => {
  expect(compareTargets('Our rye is back on Friday', 'Win a free phone today').similarity).toBeLessThan(0.3);
});

test('similarity is 1 for equal texts and within 0..1 for any', async () => {
  const property = fc.property(hostileText, hostileText, (a, b) => {
    expect(compareTargets(a, a)).toEqual({ similarity: 1 });
    const { similarity } = compareTargets(a, b);
    expect(similarity >= 0 && similarity <= 1).toBe(true);
  });
  await fc.assert(property, seeded);
});
