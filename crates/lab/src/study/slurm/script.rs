//! The scripts that `sbatch` is given. It runs in the study's folder, so their `#SBATCH` lines hold no user's text.

use std::collections::BTreeMap;
use std::path::Path;

use super::FOLDER;
use crate::cli::job::COMMAND;
use crate::memory;
use crate::study::Job;

const LEAST_MEGABYTES: u64 = 256;

pub(super) struct Scripts<'a> {
    pub(super) program: &'a Path,
    pub(super) study: &'a Path,
    pub(super) name: &'a str,
}

impl Scripts<'_> {
    /// Arrays of at most `size` tasks. All of an array's get the same memory, so runs are grouped by it.
    pub(super) fn arrays(&self, jobs: &[Job], size: usize) -> Vec<String> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, job) in jobs.iter().enumerate() {
            // Slurm kills what takes more than it asked for, so there is a margin.
            let megabytes = ((job.demand.bytes >> 20) * 3 / 2).next_power_of_two().max(LEAST_MEGABYTES);
            groups.entry(megabytes).or_default().push((index, job));
        }
        groups
            .values_mut()
            .for_each(|group| group.sort_by(|a, b| b.1.demand.work.total_cmp(&a.1.demand.work)));
        let arrays = groups
            .iter()
            .rev()
            .flat_map(|(&megabytes, group)| group.chunks(size).zip([megabytes].into_iter().cycle()));
        arrays.map(|(tasks, megabytes)| self.array(tasks, megabytes)).collect()
    }

    pub(super) fn report(&self) -> String {
        let heading = self.heading("Writes a sweep's report, once its runs have ended.", 1_024, "report-%j");
        format!("{heading}\n{} --report .\n", self.launch())
    }

    fn array(&self, tasks: &[(usize, &Job)], megabytes: u64) -> String {
        let heading = self.heading("Runs of a sweep, one for each task.", megabytes, "%A_%a");
        let line = |(task, (index, job)): (usize, &(usize, &Job))| {
            format!("    {task}) order={index} run={} ;;\n", quoted(&job.folder))
        };
        format!(
            "{heading}#SBATCH --array=0-{}\n\ncase \"$SLURM_ARRAY_TASK_ID\" in\n{}esac\necho \"$run\"\n\n\
             # Slurm has set the memory aside.\nexport {}=unlimited\n{} \"{FOLDER}/orders/$order.json\"\n",
            tasks.len() - 1,
            String::from_iter(tasks.iter().enumerate().map(line)),
            memory::VARIABLE,
            self.launch(),
        )
    }

    fn heading(&self, purpose: &str, megabytes: u64, log: &str) -> String {
        format!(
            "#!/bin/sh\n# {purpose}\n#SBATCH --job-name={}\n#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=1\n\
             #SBATCH --mem={megabytes}M\n#SBATCH --output={FOLDER}/logs/{log}.log\n",
            self.name
        )
    }

    fn launch(&self) -> String {
        let [study, program] = [self.study, self.program].map(|path| quoted(&path.to_string_lossy()));
        format!("cd {study} || exit\nexec {program} {COMMAND}")
    }
}

/// Text as one word of a shell.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
