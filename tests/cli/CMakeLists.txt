cuda_err_tests(cli cuda_err_cli)
add_dependencies(cli_tests cuda-err)
