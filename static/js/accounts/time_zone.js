// Tells the site the browser's time zone. The next request saves it, if the account has none.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
document.cookie = `time_zone=${zone}; path=/; max-age=2592000; samesite=lax`;
