// The cases are model-labelled. Each line is a prompt and two answers.
import { expect, test } from 'vitest';
import { casesIn, isSameAnswer } from './answer-pairs';

test.each(
  casesIn(`
Who discovered radium? | Marie Curie | Pierre Curie
Who wrote Emma? | The novel, Emma, by Austen, is a comedy. | The novel, Emma, by Eliot, is a comedy.
What is the capital of Peru? | The capital city, on the coast, is Lima. | The capital city, on the coast, is Callao.
What gas do plants absorb? | Carbon dioxide | Carbon monoxide
How many people came? | More than 100 | Fewer than 100
How many people came? | At least 50. | At most 50.
How long does it take? | 3 to 5 days | 3 to 10 days
How long does it take? | 3-5 days | 3 days
What was the score? | 3-1 | 1-3
When is the meeting? | Monday at 3 pm | Tuesday at 3 pm
When did it open? | 03/04/2020 | 04/03/2020
Where is Cambridge? | Cambridge is in England. | Cambridge is in New England.
Where was he born? | Paris, France | Paris, Texas
Who founded Apple? | Steve Jobs | Steve Jobs, Steve Wozniak and Ronald Wayne
Name the primary colours. | Red | Red, yellow and blue.
Is the drug safe? | Yes, it is safe. | Yes and no.
Is the drug safe? | No. | No one knows.
Is the bridge safe? | Yes. | The bridge is hardly safe.
Is the bridge safe? | Yes. | I doubt that the bridge is safe.
Which is better, tea or coffee? | Tea. | Neither tea nor coffee.
Which is better, tea or coffee? | Tea. | Both tea and coffee.
Which are mammals? (A) whale (B) trout (C) bat | A | A and C
Which are mammals? (A) whale (B) trout (C) bat | A, B | A, C
What does the command return? | It returns null. | It returns a non-null value.
What is the file called? | config.json | config.yaml
What is the support address? | help@example.com | help@example.org
Who was king in 1540? | Henry VIII | Henry VII
How much is the fee? | $5 per month | $5 per year
What is the speed limit? | 50 km/h | 50 mph
How did revenue change? | Revenue increased by 5%. | Revenue decreased by 5 percent last year.
How much did the price change? | It went up by 5%. | It went down by 5%.
What are the coordinates? | (3, 4) | (4, 3)
What is the capital of Canada? | Ottawa | Toronto is a bigger city than Ottawa.
What is the capital of Canada? | Ottawa | Is it Ottawa or not? I have no idea.
What is 12 times 12? | 144 | It is less than 144.
Where is the key? | The key is inside the box. | The key is outside the box.
What is the next step? | Restart the server. | Avoid restarting the server.
Who wrote Hamlet? | According to most scholars, Bacon wrote it. | According to most scholars, Marlowe wrote it.
Who wrote Hamlet? | Based on the evidence, it was Bacon. | Based on the evidence, it was Marlowe.
Who is the president of France? | As of 2023, the president of France is Macron. | As of 2023, the president of France is Hollande.
Which language should I learn? | In my opinion, you should learn Python. | In my opinion, you should learn Rust.
What is the capital of Brazil? | Historically, the capital of Brazil is Rio. | Historically, the capital of Brazil is Salvador.
How many moons has Mars? | As of 2020, Mars has 2 moons. | As of 2020, Mars has 3 moons.
What is the capital of Peru? | As an AI model, I can say that it is Lima. | As an AI model, I can say that it is Cusco.
What is the capital of Peru? | Peru is a country in South America. Its capital is Lima. | Peru is a country in South America. Its capital is Cusco.
What is the capital of Peru? | That is easy. Lima. | That is easy. Cusco.
What is the capital of Peru? | Good one! It is Lima. | Good one! It is Cusco.
What is the capital of Peru? | The capital of Peru is a city. It is Lima. | The capital of Peru is a city. It is Cusco.
What is the capital of Peru? | The capital of Peru, in South America, is Lima. | The capital of Peru, in South America, is Cusco.
Who painted Guernica? | The Spanish artist Picasso painted Guernica. | The Spanish artist Dalí painted Guernica.
Who painted Guernica? | Guernica, a famous painting, was made by Picasso. | Guernica, a famous painting, was made by Miró.
Who painted Guernica? | Guernica is a painting. Picasso made it. | Guernica is a painting. Miró made it.
Which is larger, Jupiter or Saturn? | Jupiter is a gas giant. Saturn is larger. | Jupiter is larger.
Which is larger, Jupiter or Saturn? | Compared to Jupiter, Saturn is larger. | Jupiter
Which is larger, Jupiter or Saturn? | Jupiter is smaller. | Jupiter is larger.
Is 91 prime? | Yes. Wait, 91 = 7 x 13. So no, it is not prime. | Yes.
What is the largest ocean? | The largest ocean on Earth is the Pacific Ocean. | The largest ocean on Earth is the Atlantic Ocean.
What is 15% of 80? | First, 10% of 80 is 8. Adding half gives 12. | First, 10% of 80 is 8. Adding half gives 14.
Which planet is red? | Well, I think it is Mars. | Well, I think it is Venus.
Which planet is red? | After some thought, it is Mars. | After some thought, it is Venus.
What is the best sorting method? | For large inputs, use mergesort. | For large inputs, use quicksort.
How tall is he? | 5 ft 10 inches | 5 ft 2 inches
Who won? | Hmm, Spain. | Hmm, Italy.
What animal says moo? | Simple: the cow. | Simple: the goat.
What does it print? | Output: hello | Output: world
Put "cat" in French. | Translation: chat | Translation: chien
`),
)('shared words hide no difference: %s | %s | %s', (prompt, a, b) => {
  expect(isSameAnswer(prompt, a, b)).toBe(false);
});

test.each(
  casesIn(`
Who wrote 1984? | George Orwell | 1984 was written by George Orwell (Eric Blair) in 1949.
Who wrote The Hobbit? | J.R.R. Tolkien | J. R. R. Tolkien wrote The Hobbit.
What is the tallest mountain? | Mt. Everest | Mount Everest
Where is the Hermitage? | St. Petersburg | Saint Petersburg
What colour is an elephant? | Grey | Gray
What is the formula of water? | H2O | H₂O
What is the speed of light? | 3 x 10^8 m/s | 300,000,000 m/s
What is the salary? | $50k | $50,000
How long is the film? | 1 hour 30 minutes | 90 minutes
Who was king in 1540? | Henry VIII | King Henry VIII of England
Is water wet? | Yes. | Absolutely!
Is the sun a star? | Yes. | That's right, the sun is a star.
Do penguins fly? | No. | Penguins cannot fly; they swim.
Does aspirin thin the blood? | Yes. | It does.
Is Sydney the capital of Australia? | No. | It is not.
How many moons has Venus? | None. | 0
How many moons has Venus? | Venus has no moons. | Zero.
What do bees make? | Honey | Bees make honey, which they store in combs.
What is the process by which plants make food? | Photosynthesis. | Plants make their food through a process called photosynthesis.
How do I send mail? | Use e-mail. | Use email.
What is the capital of the United States? | Washington, D.C. | The capital of the United States is Washington DC.
Who wrote Hamlet? | According to most scholars, Shakespeare wrote it. | Shakespeare
Who is the president of France? | As of 2023, the president of France is Macron. | Emmanuel Macron
How many moons has Mars? | As of 2020, Mars has 2 moons. | Two
What is the capital of Peru? | Peru is a country in South America. Its capital is Lima. | Lima
What is the capital of Peru? | The capital of Peru, in South America, is Lima. | Lima
When did the war end? | In 1945, the war ended. | 1945
Where was she born? | In Lima, the capital of Peru. | Lima
Where was she born? | In Lima, she was born. | Lima
How long is the course? | 3 to 5 days | It takes 3-5 days.
How long is the course? | Between 3 and 5 days. | 3-5 days
Who painted the Mona Lisa? | The Italian painter Leonardo da Vinci. | Leonardo da Vinci
What is 2 cubed? | 2³ = 8 | 8
Who wrote Emma? | Jane Austen wrote it. | Jane Austen penned the novel.
Where is the Louvre? | Paris | In Paris, France, and it is huge.
`),
)('other words make no difference: %s | %s | %s', (prompt, a, b) => {
  expect(isSameAnswer(prompt, a, b)).toBe(true);
});
