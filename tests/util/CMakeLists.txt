cuda_err_tests(util cuda_err_util)
