export type WebhookKind = 'slack' | 'discord' | 'webhook';

/** What a browser has learnt about the receiver at one URL. Node has no CORS, and needs neither. */
export interface ReceiverTraits {
  /** A reply of the receiver has been readable, so an unreadable one means a failure. */
  readable?: true;
  /** The receiver has allowed a JSON request, so it is never sent text/plain. */
  takesJson?: true;
}

export interface Target extends ReceiverTraits {
  kind: WebhookKind;
  /** The URL is a secret, because anyone who has it can post. */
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

/** Says why nothing can be sent to `url`. The message never quotes the URL. */
export function problemWithUrl(url: string): string | undefined {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    return 'The webhook URL must be a whole address that starts with https:// or http://.';
  }
  const { username, password } = new URL(url);
  return username || password
    ? 'The webhook URL cannot hold a user name or a password. Put a token in its path or query.'
    : undefined;
}

/** Hides the path, and a long first label of the host, where some services put the secret. */
export function maskUrl(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host.replace(/^[^.]{12,}(?=\..+\.)/, '••••')}/••••••••`;
}
