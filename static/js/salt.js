// A browser's share of the shuffle. It remembers the salt that it sent and the commitment that it was shown,
// so that the fair-deal page can check both once the secret is out.

const keyOf = (matchId) => `canasta:shuffle:${matchId}`;

export function makeSalt() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What this browser remembers of a match: `{salt, commitment}`, or null. */
export function recall(matchId) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(matchId)));
  } catch {
    return null;
  }
}

/** This browser's salt for a match, made on first use. The first commitment seen is the one that is kept. */
export function saltFor(matchId, commitment) {
  const known = recall(matchId);
  if (known?.salt) return known.salt;
  const salt = makeSalt();
  try {
    localStorage.setItem(keyOf(matchId), JSON.stringify({ salt, commitment }));
  } catch {
    // With storage off the salt still counts. Only the later check is lost.
  }
  return salt;
}
