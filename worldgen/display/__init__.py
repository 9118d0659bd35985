"""The page of each of the API's objects, for terminal and notebook alike."""
