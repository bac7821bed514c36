export { kindOfUrl, problemWithUrl, type Target } from '../../core/alerts/webhook-target';
