// The server's time, carried forward by a timer that the device's clock cannot move.

export class Clock {
  constructor(serverNow) {
    this.set(serverNow);
    // The timer stops while a phone sleeps. Until the server answers, the device's clock fills in.
    let hidden = null;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) hidden = { at: this.now(), device: Date.now() };
      else if (hidden) this.set(Math.max(this.now(), hidden.at + Date.now() - hidden.device));
    });
  }

  set(serverNow) {
    this.offset = serverNow - performance.now();
  }

  now() {
    return Math.floor(performance.now() + this.offset);
  }
}

export function asCountdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
