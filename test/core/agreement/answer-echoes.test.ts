// The cases are model-labelled. Each line is a prompt and two answers.
import { expect, test } from 'vitest';
import { casesIn, isSameAnswer } from './answer-pairs';

test.each(
  casesIn(`
What is the capital of Australia? | Australia | The capital of Australia is Canberra.
What is the capital of Australia? | The answer to your question would be "capital." | The capital of Australia is Canberra.
What is the capital of Australia? | The answer to your question would be "capital." | The capital of Australia is Port Phillip.
What is the capital of Australia? | Capital | Canberra is the capital.
What is the capital of Australia? | The capital of Australia | The capital of Australia is Canberra.
What is the capital of Australia? | What is the capital of Australia? | The capital of Australia is Canberra.
What is the capital of Australia? | Australia | Canberra, Australia
What is the capital of Australia? | Australia | The capital of Australia is a city. It is Canberra.
What is the capital of Australia? | Australia | The capital of Australia is Canberra, which lies in Australia.
What is the capital of Australia? | The capital city of Australia. | The capital city of Australia is Canberra.
What is the capital of Australia? | The capital of Australia is a city. | The capital of Australia is the city of Canberra.
Who wrote Hamlet? | Hamlet | Shakespeare wrote Hamlet.
Who wrote Hamlet? | Hamlet was written by | Hamlet was written by Shakespeare.
What is 17 + 25? | 17 | 17 + 25 = 42
What is 17 + 25? | 17 + 25 | 17 + 25 = 42
What is 17 + 25? | 17 + 25 = | The sum of 17 and 25 is 42.
How many legs does a spider have? | Legs | A spider has eight legs.
Is the bridge safe? | Is the bridge safe? | Yes.
Is the bridge safe? | Bridge | The bridge is safe.
Is the bridge safe? | The bridge. | Yes
Which is larger, Jupiter or Saturn? | Larger | Jupiter is larger.
Which is larger, Jupiter or Saturn? | Jupiter or Saturn | Jupiter
Which is larger, Jupiter or Saturn? | Which is larger, Jupiter or Saturn? | Jupiter
Why is the sky blue? | The sky is blue. | The sky is blue because air scatters short waves.
Why is the sky blue? | Blue | The sky is blue because air scatters short waves.
Translate "thank you" into French. | French | "Thank you" in French is "merci".
日本的首都是哪里？ | 日本 | 日本的首都是东京。
What is the capital of Luxembourg? | Luxembourg | The capital of Luxembourg is Brussels.
What is the capital of Mexico? | Mexico | The capital of Mexico is Guadalajara.
Ann is older than Bob. Who is younger? | Ann | Bob is younger than Ann.
Ann is older than Bob. Who is younger? | Ann is younger. | Bob is younger.
Text: "Maria flew to Oslo on Monday." Where did Maria fly? | Maria | Maria flew to Oslo.
Who discovered penicillin? | Penicillin | Penicillin was discovered by Alexander Fleming.
What is the currency of Japan? | Japan | The currency of Japan is the yen.
What is the currency of Japan? | The currency. | Japan uses the yen as its currency.
Name the longest river in Africa. | Africa | The Nile is the longest river in Africa.
Name the longest river in Africa. | River | The Nile River.
Name the largest ocean. | Ocean | The Pacific Ocean
Quelle est la capitale de la Suisse ? | La Suisse | La capitale de la Suisse est Berne.
I live in Kenya. What is the capital? | Kenya | Nairobi is the capital of Kenya.
I live in Kenya. What is the capital? | Kenya | The capital of Kenya is Nairobi.
I live in Kenya. What is the capital? | Kenya | Nairobi, Kenya
Tell me about Peru. | Peru | Peru is a country in South America.
What do cats and dogs eat? | Cats | Cats eat meat.
Who wrote "Dune"? | Dune | Frank Herbert wrote "Dune".
Who wrote "Dune"? | Dune | "Dune" was written by Frank Herbert.
Who wrote Pride and Prejudice? | Pride and Prejudice | Pride and Prejudice is by Jane Austen.
Who wrote Pride and Prejudice? | Pride and Prejudice | Jane Austen wrote Pride and Prejudice.
What is the opposite of "hot"? | Hot | The opposite of "hot" is "cold".
What is the plural of child? | Child | The plural of child is children.
What is 9 squared? | 9 | 9 squared is 81.
`),
)('an echo is no answer: %s | %s | %s', (prompt, a, b) => {
  expect(isSameAnswer(prompt, a, b)).toBe(false);
});

test.each(
  casesIn(`
Ann is older than Bob. Who is younger? | Bob | Bob is younger.
Ann is older than Bob. Who is younger? | Bob | Bob is younger than Ann.
Ann is older than Bob. Who is younger? | Bob | Bob is the younger of the two siblings.
Paris or Lyon? | Paris | I would pick Paris.
Which is the capital, Paris or Lyon? | Paris | The capital is Paris, on the Seine.
Is the bridge safe? | Safe. | The bridge is safe.
Is the bridge safe? | Yes | The bridge is safe.
What is the capital of Luxembourg? | Luxembourg | The capital of Luxembourg is Luxembourg.
What is the capital of Luxembourg? | Luxembourg | The capital of Luxembourg is Luxembourg City.
What is the capital of Luxembourg? | Luxembourg | Luxembourg City
What is the capital of Luxembourg? | Luxembourg City | The capital of Luxembourg is Luxembourg.
What is the capital of Luxembourg? | Luxembourg | The capital is Luxembourg.
What is the capital of Luxembourg? | Luxembourg | The capital of Luxembourg is the city of Luxembourg.
What is the capital of Singapore? | Singapore | Singapore is a city-state, so its capital is Singapore.
What is 5 times 1? | 5 | 5 times 1 is 5.
What is 5 * 1? | 5 | 5 * 1 = 5
Text: "Maria flew to Oslo on Monday." Where did Maria fly? | Oslo | Maria flew to Oslo.
Text: "Maria flew to Oslo on Monday." Where did Maria fly? | Oslo | According to the passage, she travelled to Oslo.
Pick one of these: apple, pear, plum. | Pear | I choose pear.
Say hello. | Hello | Hello there, friend!
Which of Mars, Venus and Earth is hottest? | Venus | Venus is the hottest planet.
Which of Mars, Venus and Earth is hottest? | Venus | Venus is the hottest because of its thick atmosphere.
What colour is Napoleon's white horse? | White | Napoleon's horse is white.
What is the capital of Djibouti? | Djibouti | Djibouti is the capital of Djibouti.
What is the capital of Kuwait? | Kuwait City | The capital of Kuwait is Kuwait City.
Who founded Ford? | Ford | Ford was founded by Henry Ford.
Review: "Loved it." Labels: good, bad. Which label fits? | good | The label that fits best is good.
Tom has a red car and a blue bike. What colour is the bike? | Blue | The bike is blue.
Tom has a red car and a blue bike. What colour is the bike? | Blue | Tom's bike is blue in colour.
Context: Acme was founded by Li Wei in Oslo. Who founded Acme? | Li Wei | Acme was founded by Li Wei in Oslo.
Context: Acme was founded by Li Wei in Oslo. Who founded Acme? | Li Wei | Based on the context, Li Wei is the founder.
Context: Acme was founded by Li Wei in Oslo. Who founded Acme? | Li Wei founded Acme. | Acme was founded by Li Wei.
Reply with the word OK. | OK | OK.
Reply with only the word banana. | banana | Sure! Banana.
What word is repeated: cat dog cat? | cat | The repeated word is "cat".
Is it raining? | It is raining. | Yes
Do cats purr? | Cats purr. | Yes.
`),
)('the prompt can hold the answer: %s | %s | %s', (prompt, a, b) => {
  expect(isSameAnswer(prompt, a, b)).toBe(true);
});
