// A scientific calculator that works as GATE's does: a function acts at once on the number shown,
// while operators wait, and keep their usual precedence.

const MOST_DIGITS = 16;
const rounded = (x) => Number(x.toPrecision(14)); // so that 0.1 + 0.2 shows 0.3

const isOdd = (y) => Math.abs(y % 2) === 1;
const OPERATORS = {
  "+": { rank: 1, apply: (x, y) => (rounded(x) === -rounded(y) ? 0 : x + y) },
  "-": { rank: 1, shown: "−", apply: (x, y) => (rounded(x) === rounded(y) ? 0 : x - y) },
  "*": { rank: 2, shown: "×", apply: (x, y) => x * y },
  "/": { rank: 2, shown: "÷", apply: (x, y) => x / y },
  mod: { rank: 2, apply: (x, y) => (Number.isInteger(rounded(x / y)) && Math.abs(x / y) < 1e12 ? 0 : x % y) },
  "^": { rank: 3, apply: (x, y) => x ** y },
  root: { rank: 3, apply: (x, y) => (x < 0 && isOdd(y) ? -((-x) ** (1 / y)) : x ** (1 / y)) },
  logbase: { rank: 3, apply: (x, y) => (y > 0 ? Math.log(x) / Math.log(y) : NaN) },
};

function factorial(n) {
  if (!Number.isInteger(n) || n < 0 || n > 170) return NaN;
  return n ? n * factorial(n - 1) : 1;
}

const FUNCTIONS = {
  ln: Math.log, log: Math.log10, log2: Math.log2, exp: Math.exp, sqrt: Math.sqrt, cbrt: Math.cbrt, abs: Math.abs,
  exp10: (x) => 10 ** x, sqr: (x) => x * x, cube: (x) => x ** 3, recip: (x) => 1 / x, "%": (x) => x / 100,
  fact: (x) => factorial(rounded(x)),
};
const CONSTANTS = { pi: Math.PI, e: Math.E };

// At a whole number of right angles the exact value is known, where floats would give 1.2e-16.
function circular(name, angle, rightAngle) {
  const quarters = rounded(angle / rightAngle);
  if (!Number.isInteger(quarters)) return Math[name]((angle / rightAngle) * (Math.PI / 2));
  return { sin: [0, 1, 0, -1], cos: [1, 0, -1, 0], tan: [0, NaN, 0, NaN] }[name][((quarters % 4) + 4) % 4];
}

export class Calculator {
  degrees = true;
  hyperbolic = false;
  memory = 0;
  #worked = "";
  #isFinished = true; // the number shown ends a sum, so a bracket starts another

  constructor() {
    this.#clear();
  }

  get display() {
    return this.typing ?? (Number.isFinite(this.value) ? String(rounded(this.value)) : "Math error");
  }

  // What is waiting for its right-hand side, or the sum that has just been worked out.
  get working() {
    return this.#worked || this.waiting.map(({ key, left, sign }) => (key === "(" ? `${sign < 0 ? "−" : ""}(` : `${rounded(left)} ${OPERATORS[key].shown ?? key}`)).join(" ");
  }

  press(key) {
    this.#worked = key === "=" && this.waiting.length ? `${this.working} ${this.display} =` : "";
    if (key === "C" || (this.typing === null && !Number.isFinite(this.value))) this.#clear();
    if (/^[\d.E]$/.test(key)) this.#type(key);
    else if (key === "Backspace") this.#setTyping(this.typing?.slice(0, -1));
    else if (key === "sign") this.#changeSign();
    else if (Object.hasOwn(OPERATORS, key)) this.#operate(key);
    else if (Object.hasOwn(FUNCTIONS, key)) this.#show(FUNCTIONS[key](this.value));
    else if (Object.hasOwn(CONSTANTS, key)) this.#show(this.#sign * CONSTANTS[key]);
    else if (/^a?(sin|cos|tan)$/.test(key)) this.#show(this.#trigonometry(key));
    else if (key === "(") this.#open();
    else if (key === ")") this.#close();
    else if (key === "=") do this.#close(); while (this.waiting.length);
    else if (key === "angle") this.degrees = !this.degrees;
    else if (key === "hyp") this.hyperbolic = !this.hyperbolic;
    else if (key === "MR") this.#show(this.#sign * this.memory);
    else if (/^M[CS+-]$/.test(key)) this.#remember(key);
    if (/^(C|=|M[CS+-])$/.test(key)) this.#isFinished = !this.waiting.length;
    else if (this.typing !== null || this.waiting.length || key === "MR" || Object.hasOwn(CONSTANTS, key)) this.#isFinished = false;
  }

  // A minus with no digits yet belongs to whatever comes next, as in 2 × −π.
  get #sign() {
    return this.typing === "-0" ? -1 : 1;
  }

  #clear() {
    this.#isFinished = true;
    this.waiting = [];
    this.#show(0);
  }

  #show(value) {
    this.value = value;
    this.typing = null;
    this.wantsOperand = false;
    if (!Number.isFinite(value)) this.waiting = [];
  }

  #type(key) {
    const before = this.typing ?? (key === "E" && !this.wantsOperand && this.value ? this.display : "0");
    const text = key === "E" ? `${before === "0" ? 1 : before}e+0` : before + key;
    const tidy = text.replace(/(^-?|e[+-])0(?=\d)/, "$1");
    if (new RegExp(`^-?\\d{1,${MOST_DIGITS}}(\\.\\d{0,${MOST_DIGITS}})?(e[+-]\\d{1,3})?$`).test(tidy)) this.#setTyping(tidy);
  }

  #setTyping(text) {
    if (text === undefined) return;
    this.typing = text.replace(/e[+-]$|^-$/, "") || "0";
    this.value = Number(this.typing);
    this.wantsOperand = false;
  }

  #changeSign() {
    if (this.wantsOperand) this.#setTyping("-0");
    else if (this.typing === null) this.#show(-this.value);
    else if (this.typing.includes("e")) this.#setTyping(this.typing.replace(/e./, (old) => (old === "e+" ? "e-" : "e+")));
    else this.#setTyping(this.typing.startsWith("-") ? this.typing.slice(1) : `-${this.typing}`);
  }

  #operate(key) {
    const last = this.waiting.at(-1)?.key;
    if (this.wantsOperand && key === "-" && (last === "-" || OPERATORS[last]?.rank > 1)) return this.#changeSign(); // 2 × −3
    if (this.wantsOperand && last !== "(") this.value = this.waiting.pop().left; // a change of mind
    this.#reduce(OPERATORS[key].rank);
    if (!Number.isFinite(this.value)) return;
    this.waiting.push({ key, left: this.value });
    this.wantsOperand = true;
  }

  #reduce(rank) {
    let { value } = this;
    while (Number.isFinite(value) && OPERATORS[this.waiting.at(-1)?.key]?.rank >= rank) {
      const { key, left } = this.waiting.pop();
      value = OPERATORS[key].apply(left, value);
    }
    this.#show(value);
  }

  #open() {
    const sign = this.#sign;
    if (sign > 0 && !this.wantsOperand && !this.#isFinished) this.#operate("*"); // 2(3 + 4)
    this.waiting.push({ key: "(", sign });
    this.#show(0);
    this.wantsOperand = true;
  }

  #close() {
    this.#reduce(0);
    if (this.waiting.pop()?.sign < 0) this.#show(-this.value);
  }

  #trigonometry(name) {
    const { hyperbolic, value } = this;
    const rightAngle = this.degrees ? 90 : Math.PI / 2;
    this.hyperbolic = false;
    if (hyperbolic) return Math[`${name}h`](value);
    return name.startsWith("a") ? (Math[name](value) / (Math.PI / 2)) * rightAngle : circular(name, value, rightAngle);
  }

  #remember(key) {
    const { memory, value } = this;
    this.memory = { MC: 0, MS: value, "M+": memory + value, "M-": memory - value }[key];
    this.#show(value);
  }
}
