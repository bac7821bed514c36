export type WebhookKind = 'slack' | 'discord' | 'webhook';

export interface Target {
  kind: WebhookKind;
  /** A secret. */
  url: string;
}

export function kindOfUrl(url: string): WebhookKind {
  if (!URL.canParse(url)) return 'webhook';
  const { hostname, pathname } = new URL(url);
  if (/^hooks\.slack(-gov)?\.com$/.test(hostname) && pathname.startsWith('/services/'))
    return 'slack';
  const isDiscord = /(^|\.)discord(app)?\.com$/.test(hostname) && pathname.includes('/webhooks/');
  return isDiscord ? 'discord' : 'webhook';
}

/** Why nothing can be sent to `url`, without repeating it. */
export function problemWithUrl(url: string): string | undefined {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    return 'The webhook URL must be a whole address that starts with https:// or http://.';
  }
  const { username, password } = new URL(url);
  return username || password
    ? 'The webhook URL cannot hold a user name or a password. Put a token in its path or query.'
    : undefined;
}

/** Some services put the secret in the first label of the host. */
export function maskUrl(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host.replace(/^[^.]{12,}(?=\..+\.)/, '••••')}/••••••••`;
}
