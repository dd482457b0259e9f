/* Writing a results file so that a failure leaves the earlier one whole. Both functions return
 * NULL, or a message that the caller frees. */
#ifndef HARNESS_REPORTING_SAVE_H
#define HARNESS_REPORTING_SAVE_H

/* Try this before a run, so that a slip in a path does not cost all of its samples. The path may be
 * NULL. */
char *bl_check_writable(const char *path);

/* Writes the text and a newline. */
char *bl_save(const char *path, const char *text);

#endif
