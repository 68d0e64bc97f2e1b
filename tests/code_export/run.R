# Runs the scripts 0.R, 1.R, ... of a folder, and writes what each one defines to N.json.
options(warn = 2)

array_of <- function(items) paste0("[", paste(items, collapse = ","), "]")
string_of <- function(text) {
    units <- as.integer(iconv(enc2utf8(text), "UTF-8", "UTF-16BE", toRaw = TRUE)[[1]])
    escapes <- sprintf("\\u%04x", colSums(matrix(units, 2) * c(256L, 1L)))
    paste0('"', paste(escapes, collapse = ""), '"')
}

run <- function(script) {
    names <- new.env()
    printed <- capture.output(source(script, local = names))
    probes <- unname(as.matrix(read.table(sub("R$", "txt", script))))
    predicted <- if (is.factor(names$y)) as.integer(names$classify(probes)) - 1
    sprintf(
        '{"printed":%s,"x":%s,"texts":%s,"f":%s,"predicted":%s}',
        string_of(paste(printed, collapse = "\n")),
        array_of(sprintf('"%.17g"', t(names$X))),
        array_of(sapply(c(colnames(names$X), names$target, levels(names$y)), string_of)),
        array_of(sprintf("%.17g", t(names$decision(probes)))),
        array_of(predicted)
    )
}

for (script in Sys.glob(file.path(commandArgs(TRUE), "*.R"))) {
    failed <- function(error) sprintf('{"error":%s}', string_of(conditionMessage(error)))
    writeLines(tryCatch(run(script), error = failed), sub("R$", "json", script))
}
