export const HELP = `Waver tells you whether a language model's answers hold steady.

Usage
  waver [--port N] [--no-open]   Serve the app on 127.0.0.1 (port 5183) and open it
  waver episodes FILE            Print what was read, one JSON object a line
  waver check FILE               Check every episode against thresholds
  waver check FILE --rules RULES Run a rules file, as exported by the app
  waver --help | --version

FILE is JSON, JSON Lines, CSV, TSV or bare numbers. Give - for standard input.
Recorded answers are JSON rows such as {"prompt": "...", "responses": ["...", "..."]}.

Reading FILE
  --as predictions|disagreement|values   What bare numbers are (predictions)
  --scale q16|fraction|percent   The scale of CI, EMA and scores
  --method answer|jaccard|length|fingerprint
                                 How recorded answers are compared (answer)
  --json-path PATH               Read the numbers at a path, such as data.total
  --date-order dmy|mdy           Whether 03/04/2026 has the day or the month first
  --decimal-mark point|comma     How to read a number such as 1,234
  --zone ZONE                    The zone of times that name none (UTC)
  --skip-bad-rows                Leave out rows with a bad value, and count them
  --run-length N                 Scores to an episode, 2 to 8 (3)
  --ema-weight A                 The weight of the newest CI in a computed EMA (0.3)
  --start TIME --step SECONDS    Give times to series that have none

Checking
  --ci-threshold X               Alert when CI is above X, from 0 to 1 (0.45)
  --ema-threshold X              Alert when the EMA is above X (0.45)
  --al-threshold N               Alert when the authority level is N or more (3)
  --no-ghost-alert               Do not alert on confirmed ghosts
  --no-fault-alert               Do not alert on faults
  --format table|json            How to print the report (table)

Running rules from cron or CI
  --state FILE                   Go on from the previous run, and take in only new episodes
  --webhook URL                  Send notices to Slack, Discord or any webhook (needs --state)

Exit codes: 0 fine, 1 bad input or usage, 2 an alert (with --rules, one that still fires
at the last episode), 3 a notice could not be delivered, which outranks 2.
`;
