"""The methods of `Campaign`, in groups by what they are for."""
