name: ibm-granite/granite-embedding-30m-english
