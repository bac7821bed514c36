/** Backing up, restoring and erasing the whole workspace. */
export { BackupCalls } from './backup-calls';
