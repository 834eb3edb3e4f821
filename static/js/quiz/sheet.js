// The answer sheet, merged by the rules of quizbank/quizzes/sheet.py: the later stamp wins.

const later = (held, offered) => (offered && offered[1] > held[1] ? offered : held);

export const merged = (held, offered) =>
  held.map((entry, position) => ({
    answers: Object.fromEntries(
      Object.entries(entry.answers).map(([part, cell]) => [part, later(cell, offered[position].answers[part])]),
    ),
    flag: later(entry.flag, offered[position].flag),
    visited: entry.visited || offered[position].visited,
    seconds: Math.max(entry.seconds, offered[position].seconds),
  }));

// What `sheet` has that the server's copy lacks. Visits and time spent ride along, but are never `urgent`.
export function unsent(sheet, confirmed) {
  const changes = [];
  let urgent = false;
  sheet.forEach(({ answers, flag, visited, seconds }, position) => {
    const known = confirmed[position];
    const fresh = Object.entries(answers).filter(([part, cell]) => cell[1] > known.answers[part][1]);
    const isNew = fresh.length > 0 || flag[1] > known.flag[1];
    if (isNew || visited > known.visited || seconds > known.seconds) changes.push({ position, answers: Object.fromEntries(fresh), flag, visited, seconds });
    urgent ||= isNew;
  });
  return { changes, urgent };
}

// The sheet with `change(cell, known)` in place of each answer and flag.
export const withCells = (sheet, confirmed, change) =>
  sheet.map((entry, position) => ({
    ...entry,
    answers: Object.fromEntries(
      Object.entries(entry.answers).map(([part, cell]) => [part, change(cell, confirmed[position].answers[part])]),
    ),
    flag: change(entry.flag, confirmed[position].flag),
  }));
