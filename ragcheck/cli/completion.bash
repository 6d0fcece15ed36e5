ragcheck_python_completion()
{
    local words
    read -ra words <<< "$COMP_LINE"
    if [ "${words[*]:1:2}" == "-m ragcheck" ]; then
        COMPREPLY=($(COMP_LINE="${COMP_LINE:0:${COMP_POINT:-${#COMP_LINE}}}" "${words[0]}" -m ragcheck -sc query=bash))
    fi
}
complete -o nospace -o default -F ragcheck_python_completion python python3
