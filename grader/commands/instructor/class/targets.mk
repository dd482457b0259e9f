.PHONY: grade demo-class

export ASSIGNMENT ENCODING SUBMISSIONS GRADEBOOK COLUMN POINTS KEEP_MARKS ROSTER DECISIONS TIMES COURSE SHARD UNCONFINED
grade: for-course for-instructor ## grade SUBMISSIONS=class.zip into OUT=results; each option is a variable, as in GRADEBOOK=
	@sh grader/commands/instructor/class/make_grade.sh $(benchlings) --jobs $(JOBS) $(seed) \
		$${EX:+--ex "$$EX"} --out "$${OUT:-results}"

demo_class = $(BUILD)/demo-class
demo_grade = $(benchlings) grade $(demo_class)/submissions --out $(demo_class)/results \
	--gradebook $(demo_class)/export.csv --roster $(demo_class)/groups.csv \
	--course $(demo_class)/course.json
demo-class: for-instructor ## grade a generated, messy class, answer its questions, and fill in its gradebook
	@$(build) for-exercise EX=24
	@rm -rf $(demo_class)
	@$(benchlings) sample-class $(demo_class) --students 20 --unruly 7 --messy
	@printf '== 1. Grade the download against the gradebook.\n\n'
	@$(demo_grade)
	@printf '\n== 2. An assistant answers the questions, and adds two rows, in answers.csv.\n\n'
	@cat $(demo_class)/answers.csv
	@printf '\n== 3. Grade again. Only the files that were chosen are new to the grader.\n\n'
	@$(demo_grade) --decisions $(demo_class)/answers.csv
	@printf '\n== 4. The end of the gradebook, which is ready to upload.\n\n'
	@tail -n 14 $(demo_class)/results/gradebook.csv
