cuda_err_tests(api cuda_err)
