"""The pages under the Reread tab."""
